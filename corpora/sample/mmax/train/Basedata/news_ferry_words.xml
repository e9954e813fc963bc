<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE words SYSTEM "words.dtd">
<words>
<word id="word_1" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_2">The</word>
<word id="word_2" lemma="council" upos="NOUN" pos="NN" feats="Number=Sing" deprel="nsubj" depends_on="word_6">council</word>
<word id="word_3" lemma="of" upos="ADP" pos="IN" deprel="case" depends_on="word_5">of</word>
<word id="word_4" lemma="Marlow" upos="PROPN" pos="NNP" feats="Number=Sing" deprel="compound" depends_on="word_5">Marlow</word>
<word id="word_5" lemma="Bay" upos="PROPN" pos="NNP" feats="Number=Sing" deprel="nmod" depends_on="word_2">Bay</word>
<word id="word_6" lemma="buy" upos="VERB" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="root" depends_on="root">bought</word>
<word id="word_7" lemma="a" upos="DET" pos="DT" feats="Definite=Ind|PronType=Art" deprel="det" depends_on="word_9">a</word>
<word id="word_8" lemma="new" upos="ADJ" pos="JJ" feats="Degree=Pos" deprel="amod" depends_on="word_9">new</word>
<word id="word_9" lemma="ferry" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obj" depends_on="word_6">ferry</word>
<word id="word_10" lemma="on" upos="ADP" pos="IN" deprel="case" depends_on="word_11">on</word>
<word id="word_11" lemma="Monday" upos="PROPN" pos="NNP" feats="Number=Sing" deprel="obl" depends_on="word_6">Monday</word>
<word id="word_12" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_6">.</word>
<word id="word_13" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_14">The</word>
<word id="word_14" lemma="ferry" upos="NOUN" pos="NN" feats="Number=Sing" deprel="nsubj" depends_on="word_16">ferry</word>
<word id="word_15" lemma="will" upos="AUX" pos="MD" feats="VerbForm=Fin" deprel="aux" depends_on="word_16">will</word>
<word id="word_16" lemma="carry" upos="VERB" pos="VB" feats="VerbForm=Inf" deprel="root" depends_on="root">carry</word>
<word id="word_17" lemma="passenger" upos="NOUN" pos="NNS" feats="Number=Plur" deprel="obj" depends_on="word_16">passengers</word>
<word id="word_18" lemma="across" upos="ADP" pos="IN" deprel="case" depends_on="word_20">across</word>
<word id="word_19" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_20">the</word>
<word id="word_20" lemma="harbour" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obl" depends_on="word_16">harbour</word>
<word id="word_21" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_16">.</word>
<word id="word_22" lemma="it" upos="PRON" pos="PRP" feats="Case=Nom|Gender=Neut|Number=Sing|Person=3|PronType=Prs" deprel="nsubj" depends_on="word_23">It</word>
<word id="word_23" lemma="replace" upos="VERB" pos="VBZ" feats="Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin" deprel="root" depends_on="root">replaces</word>
<word id="word_24" lemma="a" upos="DET" pos="DT" feats="Definite=Ind|PronType=Art" deprel="det" depends_on="word_26">an</word>
<word id="word_25" lemma="old" upos="ADJ" pos="JJ" feats="Degree=Pos" deprel="amod" depends_on="word_26">old</word>
<word id="word_26" lemma="boat" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obj" depends_on="word_23">boat</word>
<word id="word_27" lemma="that" upos="PRON" pos="WDT" feats="PronType=Rel" deprel="nsubj" depends_on="word_28">that</word>
<word id="word_28" lemma="sink" upos="VERB" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="acl:relcl" depends_on="word_26">sank</word>
<word id="word_29" lemma="in" upos="ADP" pos="IN" deprel="case" depends_on="word_30">in</word>
<word id="word_30" lemma="March" upos="PROPN" pos="NNP" feats="Number=Sing" deprel="obl" depends_on="word_28">March</word>
<word id="word_31" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_23">.</word>
<word id="word_32" lemma="Helen" upos="PROPN" pos="NNP" feats="Number=Sing" deprel="nsubj" depends_on="word_38">Helen</word>
<word id="word_33" lemma="Okafor" upos="PROPN" pos="NNP" feats="Number=Sing" deprel="flat" depends_on="word_32">Okafor</word>
<word id="word_34" lemma="," upos="PUNCT" pos="," deprel="punct" depends_on="word_36">,</word>
<word id="word_35" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_36">the</word>
<word id="word_36" lemma="mayor" upos="NOUN" pos="NN" feats="Number=Sing" deprel="appos" depends_on="word_32">mayor</word>
<word id="word_37" lemma="," upos="PUNCT" pos="," deprel="punct" depends_on="word_36">,</word>
<word id="word_38" lemma="say" upos="VERB" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="root" depends_on="root">said</word>
<word id="word_39" lemma="that" upos="SCONJ" pos="IN" deprel="mark" depends_on="word_43">that</word>
<word id="word_40" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_41">the</word>
<word id="word_41" lemma="council" upos="NOUN" pos="NN" feats="Number=Sing" deprel="nsubj" depends_on="word_43">council</word>
<word id="word_42" lemma="have" upos="AUX" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="aux" depends_on="word_43">had</word>
<word id="word_43" lemma="pay" upos="VERB" pos="VBN" feats="Tense=Past|VerbForm=Part" deprel="ccomp" depends_on="word_38">paid</word>
<word id="word_44" lemma="a" upos="DET" pos="DT" feats="Definite=Ind|PronType=Art" deprel="det" depends_on="word_46">a</word>
<word id="word_45" lemma="fair" upos="ADJ" pos="JJ" feats="Degree=Pos" deprel="amod" depends_on="word_46">fair</word>
<word id="word_46" lemma="price" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obj" depends_on="word_43">price</word>
<word id="word_47" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_38">.</word>
<word id="word_48" lemma="she" upos="PRON" pos="PRP" feats="Case=Nom|Gender=Fem|Number=Sing|Person=3|PronType=Prs" deprel="nsubj" depends_on="word_49">She</word>
<word id="word_49" lemma="thank" upos="VERB" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="root" depends_on="root">thanked</word>
<word id="word_50" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_51">the</word>
<word id="word_51" lemma="resident" upos="NOUN" pos="NNS" feats="Number=Plur" deprel="obj" depends_on="word_49">residents</word>
<word id="word_52" lemma="for" upos="ADP" pos="IN" deprel="case" depends_on="word_54">for</word>
<word id="word_53" lemma="their" upos="PRON" pos="PRP$" feats="Case=Gen|Number=Plur|Person=3|Poss=Yes|PronType=Prs" deprel="nmod:poss" depends_on="word_54">their</word>
<word id="word_54" lemma="patience" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obl" depends_on="word_49">patience</word>
<word id="word_55" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_49">.</word>
<word id="word_56" lemma="they" upos="PRON" pos="PRP" feats="Case=Nom|Number=Plur|Person=3|PronType=Prs" deprel="nsubj" depends_on="word_58">They</word>
<word id="word_57" lemma="have" upos="AUX" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="aux" depends_on="word_58">had</word>
<word id="word_58" lemma="wait" upos="VERB" pos="VBN" feats="Tense=Past|VerbForm=Part" deprel="root" depends_on="root">waited</word>
<word id="word_59" lemma="for" upos="ADP" pos="IN" deprel="case" depends_on="word_61">for</word>
<word id="word_60" lemma="eight" upos="NUM" pos="CD" feats="NumForm=Word|NumType=Card" deprel="nummod" depends_on="word_61">eight</word>
<word id="word_61" lemma="month" upos="NOUN" pos="NNS" feats="Number=Plur" deprel="obl" depends_on="word_58">months</word>
<word id="word_62" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_58">.</word>
<word id="word_63" lemma="Okafor" upos="PROPN" pos="NNP" feats="Number=Sing" deprel="nsubj" depends_on="word_65">Okafor</word>
<word id="word_64" lemma="will" upos="AUX" pos="MD" feats="VerbForm=Fin" deprel="aux" depends_on="word_65">will</word>
<word id="word_65" lemma="name" upos="VERB" pos="VB" feats="VerbForm=Inf" deprel="root" depends_on="root">name</word>
<word id="word_66" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_67">the</word>
<word id="word_67" lemma="ferry" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obj" depends_on="word_65">ferry</word>
<word id="word_68" lemma="in" upos="ADP" pos="IN" deprel="case" depends_on="word_70">in</word>
<word id="word_69" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_70">the</word>
<word id="word_70" lemma="harbour" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obl" depends_on="word_65">harbour</word>
<word id="word_71" lemma="on" upos="ADP" pos="IN" deprel="case" depends_on="word_72">on</word>
<word id="word_72" lemma="Friday" upos="PROPN" pos="NNP" feats="Number=Sing" deprel="obl" depends_on="word_65">Friday</word>
<word id="word_73" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_65">.</word>
</words>
