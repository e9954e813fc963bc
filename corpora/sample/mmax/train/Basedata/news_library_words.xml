<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE words SYSTEM "words.dtd">
<words>
<word id="word_1" lemma="a" upos="DET" pos="DT" feats="Definite=Ind|PronType=Art" deprel="det" depends_on="word_2">A</word>
<word id="word_2" lemma="storm" upos="NOUN" pos="NN" feats="Number=Sing" deprel="nsubj" depends_on="word_3">storm</word>
<word id="word_3" lemma="damage" upos="VERB" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="root" depends_on="root">damaged</word>
<word id="word_4" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_5">the</word>
<word id="word_5" lemma="library" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obj" depends_on="word_3">library</word>
<word id="word_6" lemma="in" upos="ADP" pos="IN" deprel="case" depends_on="word_8">in</word>
<word id="word_7" lemma="Marlow" upos="PROPN" pos="NNP" feats="Number=Sing" deprel="compound" depends_on="word_8">Marlow</word>
<word id="word_8" lemma="Bay" upos="PROPN" pos="NNP" feats="Number=Sing" deprel="nmod" depends_on="word_5">Bay</word>
<word id="word_9" lemma="on" upos="ADP" pos="IN" deprel="case" depends_on="word_10">on</word>
<word id="word_10" lemma="Sunday" upos="PROPN" pos="NNP" feats="Number=Sing" deprel="obl" depends_on="word_3">Sunday</word>
<word id="word_11" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_3">.</word>
<word id="word_12" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_13">The</word>
<word id="word_13" lemma="roof" upos="NOUN" pos="NN" feats="Number=Sing" deprel="nsubj" depends_on="word_14">roof</word>
<word id="word_14" lemma="leak" upos="VERB" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="root" depends_on="root">leaked</word>
<word id="word_15" lemma="for" upos="ADP" pos="IN" deprel="case" depends_on="word_17">for</word>
<word id="word_16" lemma="six" upos="NUM" pos="CD" feats="NumForm=Word|NumType=Card" deprel="nummod" depends_on="word_17">six</word>
<word id="word_17" lemma="hour" upos="NOUN" pos="NNS" feats="Number=Plur" deprel="obl" depends_on="word_14">hours</word>
<word id="word_18" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_14">.</word>
<word id="word_19" lemma="Daniel" upos="PROPN" pos="NNP" feats="Number=Sing" deprel="nsubj" depends_on="word_25">Daniel</word>
<word id="word_20" lemma="Reyes" upos="PROPN" pos="NNP" feats="Number=Sing" deprel="flat" depends_on="word_19">Reyes</word>
<word id="word_21" lemma="," upos="PUNCT" pos="," deprel="punct" depends_on="word_23">,</word>
<word id="word_22" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_23">the</word>
<word id="word_23" lemma="librarian" upos="NOUN" pos="NN" feats="Number=Sing" deprel="appos" depends_on="word_19">librarian</word>
<word id="word_24" lemma="," upos="PUNCT" pos="," deprel="punct" depends_on="word_23">,</word>
<word id="word_25" lemma="move" upos="VERB" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="root" depends_on="root">moved</word>
<word id="word_26" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_28">the</word>
<word id="word_27" lemma="old" upos="ADJ" pos="JJS" feats="Degree=Sup" deprel="amod" depends_on="word_28">oldest</word>
<word id="word_28" lemma="book" upos="NOUN" pos="NNS" feats="Number=Plur" deprel="obj" depends_on="word_25">books</word>
<word id="word_29" lemma="to" upos="ADP" pos="IN" deprel="case" depends_on="word_31">to</word>
<word id="word_30" lemma="his" upos="PRON" pos="PRP$" feats="Case=Gen|Gender=Masc|Number=Sing|Person=3|Poss=Yes|PronType=Prs" deprel="nmod:poss" depends_on="word_31">his</word>
<word id="word_31" lemma="house" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obl" depends_on="word_25">house</word>
<word id="word_32" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_25">.</word>
<word id="word_33" lemma="he" upos="PRON" pos="PRP" feats="Case=Nom|Gender=Masc|Number=Sing|Person=3|PronType=Prs" deprel="nsubj" depends_on="word_34">He</word>
<word id="word_34" lemma="dry" upos="VERB" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="root" depends_on="root">dried</word>
<word id="word_35" lemma="they" upos="PRON" pos="PRP" feats="Case=Acc|Number=Plur|Person=3|PronType=Prs" deprel="obj" depends_on="word_34">them</word>
<word id="word_36" lemma="in" upos="ADP" pos="IN" deprel="case" depends_on="word_38">in</word>
<word id="word_37" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_38">the</word>
<word id="word_38" lemma="kitchen" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obl" depends_on="word_34">kitchen</word>
<word id="word_39" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_34">.</word>
<word id="word_40" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_41">The</word>
<word id="word_41" lemma="council" upos="NOUN" pos="NN" feats="Number=Sing" deprel="nsubj" depends_on="word_42">council</word>
<word id="word_42" lemma="say" upos="VERB" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="root" depends_on="root">said</word>
<word id="word_43" lemma="that" upos="SCONJ" pos="IN" deprel="mark" depends_on="word_46">that</word>
<word id="word_44" lemma="it" upos="PRON" pos="PRP" feats="Case=Nom|Gender=Neut|Number=Sing|Person=3|PronType=Prs" deprel="nsubj" depends_on="word_46">it</word>
<word id="word_45" lemma="would" upos="AUX" pos="MD" feats="VerbForm=Fin" deprel="aux" depends_on="word_46">would</word>
<word id="word_46" lemma="repair" upos="VERB" pos="VB" feats="VerbForm=Inf" deprel="ccomp" depends_on="word_42">repair</word>
<word id="word_47" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_48">the</word>
<word id="word_48" lemma="roof" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obj" depends_on="word_46">roof</word>
<word id="word_49" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_42">.</word>
<word id="word_50" lemma="Reyes" upos="PROPN" pos="NNP" feats="Number=Sing" deprel="nsubj" depends_on="word_51">Reyes</word>
<word id="word_51" lemma="hope" upos="VERB" pos="VBZ" feats="Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin" deprel="root" depends_on="root">hopes</word>
<word id="word_52" lemma="that" upos="SCONJ" pos="IN" deprel="mark" depends_on="word_56">that</word>
<word id="word_53" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_54">the</word>
<word id="word_54" lemma="library" upos="NOUN" pos="NN" feats="Number=Sing" deprel="nsubj" depends_on="word_56">library</word>
<word id="word_55" lemma="can" upos="AUX" pos="MD" feats="VerbForm=Fin" deprel="aux" depends_on="word_56">can</word>
<word id="word_56" lemma="open" upos="VERB" pos="VB" feats="VerbForm=Inf" deprel="ccomp" depends_on="word_51">open</word>
<word id="word_57" lemma="in" upos="ADP" pos="IN" deprel="case" depends_on="word_58">in</word>
<word id="word_58" lemma="May" upos="PROPN" pos="NNP" feats="Number=Sing" deprel="obl" depends_on="word_56">May</word>
<word id="word_59" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_51">.</word>
<word id="word_60" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_61">The</word>
<word id="word_61" lemma="storm" upos="NOUN" pos="NN" feats="Number=Sing" deprel="nsubj" depends_on="word_63">storm</word>
<word id="word_62" lemma="also" upos="ADV" pos="RB" deprel="advmod" depends_on="word_63">also</word>
<word id="word_63" lemma="close" upos="VERB" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="root" depends_on="root">closed</word>
<word id="word_64" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_65">the</word>
<word id="word_65" lemma="harbour" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obj" depends_on="word_63">harbour</word>
<word id="word_66" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_63">.</word>
</words>
