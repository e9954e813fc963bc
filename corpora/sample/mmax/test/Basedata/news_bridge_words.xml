<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE words SYSTEM "words.dtd">
<words>
<word id="word_1" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_2">The</word>
<word id="word_2" lemma="council" upos="NOUN" pos="NN" feats="Number=Sing" deprel="nsubj" depends_on="word_3">council</word>
<word id="word_3" lemma="close" upos="VERB" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="root" depends_on="root">closed</word>
<word id="word_4" lemma="a" upos="DET" pos="DT" feats="Definite=Ind|PronType=Art" deprel="det" depends_on="word_5">a</word>
<word id="word_5" lemma="bridge" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obj" depends_on="word_3">bridge</word>
<word id="word_6" lemma="in" upos="ADP" pos="IN" deprel="case" depends_on="word_8">in</word>
<word id="word_7" lemma="Marlow" upos="PROPN" pos="NNP" feats="Number=Sing" deprel="compound" depends_on="word_8">Marlow</word>
<word id="word_8" lemma="Bay" upos="PROPN" pos="NNP" feats="Number=Sing" deprel="nmod" depends_on="word_5">Bay</word>
<word id="word_9" lemma="on" upos="ADP" pos="IN" deprel="case" depends_on="word_10">on</word>
<word id="word_10" lemma="Tuesday" upos="PROPN" pos="NNP" feats="Number=Sing" deprel="obl" depends_on="word_3">Tuesday</word>
<word id="word_11" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_3">.</word>
<word id="word_12" lemma="engineer" upos="NOUN" pos="NNS" feats="Number=Plur" deprel="nsubj" depends_on="word_14">Engineers</word>
<word id="word_13" lemma="have" upos="AUX" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="aux" depends_on="word_14">had</word>
<word id="word_14" lemma="find" upos="VERB" pos="VBN" feats="Tense=Past|VerbForm=Part" deprel="root" depends_on="root">found</word>
<word id="word_15" lemma="a" upos="DET" pos="DT" feats="Definite=Ind|PronType=Art" deprel="det" depends_on="word_16">a</word>
<word id="word_16" lemma="crack" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obj" depends_on="word_14">crack</word>
<word id="word_17" lemma="in" upos="ADP" pos="IN" deprel="case" depends_on="word_18">in</word>
<word id="word_18" lemma="it" upos="PRON" pos="PRP" feats="Case=Acc|Gender=Neut|Number=Sing|Person=3|PronType=Prs" deprel="obl" depends_on="word_14">it</word>
<word id="word_19" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_14">.</word>
<word id="word_20" lemma="they" upos="PRON" pos="PRP" feats="Case=Nom|Number=Plur|Person=3|PronType=Prs" deprel="nsubj" depends_on="word_21">They</word>
<word id="word_21" lemma="believe" upos="VERB" pos="VBP" feats="Mood=Ind|Tense=Pres|VerbForm=Fin" deprel="root" depends_on="root">believe</word>
<word id="word_22" lemma="that" upos="SCONJ" pos="IN" deprel="mark" depends_on="word_26">that</word>
<word id="word_23" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_24">the</word>
<word id="word_24" lemma="crack" upos="NOUN" pos="NN" feats="Number=Sing" deprel="nsubj" depends_on="word_26">crack</word>
<word id="word_25" lemma="be" upos="AUX" pos="VBZ" feats="Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin" deprel="cop" depends_on="word_26">is</word>
<word id="word_26" lemma="new" upos="ADJ" pos="JJ" feats="Degree=Pos" deprel="ccomp" depends_on="word_21">new</word>
<word id="word_27" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_21">.</word>
<word id="word_28" lemma="Helen" upos="PROPN" pos="NNP" feats="Number=Sing" deprel="nsubj" depends_on="word_34">Helen</word>
<word id="word_29" lemma="Okafor" upos="PROPN" pos="NNP" feats="Number=Sing" deprel="flat" depends_on="word_28">Okafor</word>
<word id="word_30" lemma="," upos="PUNCT" pos="," deprel="punct" depends_on="word_32">,</word>
<word id="word_31" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_32">the</word>
<word id="word_32" lemma="mayor" upos="NOUN" pos="NN" feats="Number=Sing" deprel="appos" depends_on="word_28">mayor</word>
<word id="word_33" lemma="," upos="PUNCT" pos="," deprel="punct" depends_on="word_32">,</word>
<word id="word_34" lemma="visit" upos="VERB" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="root" depends_on="root">visited</word>
<word id="word_35" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_36">the</word>
<word id="word_36" lemma="bridge" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obj" depends_on="word_34">bridge</word>
<word id="word_37" lemma="with" upos="ADP" pos="IN" deprel="case" depends_on="word_39">with</word>
<word id="word_38" lemma="her" upos="PRON" pos="PRP$" feats="Case=Gen|Gender=Fem|Number=Sing|Person=3|Poss=Yes|PronType=Prs" deprel="nmod:poss" depends_on="word_39">her</word>
<word id="word_39" lemma="deputy" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obl" depends_on="word_34">deputy</word>
<word id="word_40" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_34">.</word>
<word id="word_41" lemma="she" upos="PRON" pos="PRP" feats="Case=Nom|Gender=Fem|Number=Sing|Person=3|PronType=Prs" deprel="nsubj" depends_on="word_42">She</word>
<word id="word_42" lemma="say" upos="VERB" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="root" depends_on="root">said</word>
<word id="word_43" lemma="that" upos="SCONJ" pos="IN" deprel="mark" depends_on="word_47">that</word>
<word id="word_44" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_45">the</word>
<word id="word_45" lemma="ferry" upos="NOUN" pos="NN" feats="Number=Sing" deprel="nsubj" depends_on="word_47">ferry</word>
<word id="word_46" lemma="would" upos="AUX" pos="MD" feats="VerbForm=Fin" deprel="aux" depends_on="word_47">would</word>
<word id="word_47" lemma="cross" upos="VERB" pos="VB" feats="VerbForm=Inf" deprel="ccomp" depends_on="word_42">cross</word>
<word id="word_48" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_49">the</word>
<word id="word_49" lemma="river" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obj" depends_on="word_47">river</word>
<word id="word_50" lemma="until" upos="ADP" pos="IN" deprel="case" depends_on="word_51">until</word>
<word id="word_51" lemma="June" upos="PROPN" pos="NNP" feats="Number=Sing" deprel="obl" depends_on="word_47">June</word>
<word id="word_52" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_42">.</word>
<word id="word_53" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_54">The</word>
<word id="word_54" lemma="council" upos="NOUN" pos="NN" feats="Number=Sing" deprel="nsubj" depends_on="word_56">council</word>
<word id="word_55" lemma="will" upos="AUX" pos="MD" feats="VerbForm=Fin" deprel="aux" depends_on="word_56">will</word>
<word id="word_56" lemma="pay" upos="VERB" pos="VB" feats="VerbForm=Inf" deprel="root" depends_on="root">pay</word>
<word id="word_57" lemma="for" upos="ADP" pos="IN" deprel="case" depends_on="word_59">for</word>
<word id="word_58" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_59">the</word>
<word id="word_59" lemma="ferry" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obl" depends_on="word_56">ferry</word>
<word id="word_60" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_56">.</word>
<word id="word_61" lemma="Okafor" upos="PROPN" pos="NNP" feats="Number=Sing" deprel="nsubj" depends_on="word_62">Okafor</word>
<word id="word_62" lemma="ask" upos="VERB" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="root" depends_on="root">asked</word>
<word id="word_63" lemma="driver" upos="NOUN" pos="NNS" feats="Number=Plur" deprel="iobj" depends_on="word_62">drivers</word>
<word id="word_64" lemma="to" upos="PART" pos="TO" deprel="mark" depends_on="word_65">to</word>
<word id="word_65" lemma="avoid" upos="VERB" pos="VB" feats="VerbForm=Inf" deprel="xcomp" depends_on="word_62">avoid</word>
<word id="word_66" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_67">the</word>
<word id="word_67" lemma="river" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obj" depends_on="word_65">river</word>
<word id="word_68" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_62">.</word>
</words>
