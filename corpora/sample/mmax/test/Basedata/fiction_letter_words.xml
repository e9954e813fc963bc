<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE words SYSTEM "words.dtd">
<words>
<word id="word_1" lemma="a" upos="DET" pos="DT" feats="Definite=Ind|PronType=Art" deprel="det" depends_on="word_2">A</word>
<word id="word_2" lemma="letter" upos="NOUN" pos="NN" feats="Number=Sing" deprel="nsubj" depends_on="word_3">letter</word>
<word id="word_3" lemma="come" upos="VERB" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="root" depends_on="root">came</word>
<word id="word_4" lemma="for" upos="ADP" pos="IN" deprel="case" depends_on="word_5">for</word>
<word id="word_5" lemma="Edith" upos="PROPN" pos="NNP" feats="Number=Sing" deprel="obl" depends_on="word_3">Edith</word>
<word id="word_6" lemma="in" upos="ADP" pos="IN" deprel="case" depends_on="word_8">in</word>
<word id="word_7" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_8">the</word>
<word id="word_8" lemma="morning" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obl" depends_on="word_3">morning</word>
<word id="word_9" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_3">.</word>
<word id="word_10" lemma="she" upos="PRON" pos="PRP" feats="Case=Nom|Gender=Fem|Number=Sing|Person=3|PronType=Prs" deprel="nsubj" depends_on="word_11">She</word>
<word id="word_11" lemma="read" upos="VERB" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="root" depends_on="root">read</word>
<word id="word_12" lemma="it" upos="PRON" pos="PRP" feats="Case=Acc|Gender=Neut|Number=Sing|Person=3|PronType=Prs" deprel="obj" depends_on="word_11">it</word>
<word id="word_13" lemma="in" upos="ADP" pos="IN" deprel="case" depends_on="word_15">in</word>
<word id="word_14" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_15">the</word>
<word id="word_15" lemma="garden" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obl" depends_on="word_11">garden</word>
<word id="word_16" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_11">.</word>
<word id="word_17" lemma="her" upos="PRON" pos="PRP$" feats="Case=Gen|Gender=Fem|Number=Sing|Person=3|Poss=Yes|PronType=Prs" deprel="nmod:poss" depends_on="word_18">Her</word>
<word id="word_18" lemma="brother" upos="NOUN" pos="NN" feats="Number=Sing" deprel="nsubj" depends_on="word_20">brother</word>
<word id="word_19" lemma="have" upos="AUX" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="aux" depends_on="word_20">had</word>
<word id="word_20" lemma="sell" upos="VERB" pos="VBN" feats="Tense=Past|VerbForm=Part" deprel="root" depends_on="root">sold</word>
<word id="word_21" lemma="his" upos="PRON" pos="PRP$" feats="Case=Gen|Gender=Masc|Number=Sing|Person=3|Poss=Yes|PronType=Prs" deprel="nmod:poss" depends_on="word_22">his</word>
<word id="word_22" lemma="boat" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obj" depends_on="word_20">boat</word>
<word id="word_23" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_20">.</word>
<word id="word_24" lemma="he" upos="PRON" pos="PRP" feats="Case=Nom|Gender=Masc|Number=Sing|Person=3|PronType=Prs" deprel="nsubj" depends_on="word_26">He</word>
<word id="word_25" lemma="have" upos="AUX" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="aux" depends_on="word_26">had</word>
<word id="word_26" lemma="build" upos="VERB" pos="VBN" feats="Tense=Past|VerbForm=Part" deprel="root" depends_on="root">built</word>
<word id="word_27" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_28">the</word>
<word id="word_28" lemma="boat" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obj" depends_on="word_26">boat</word>
<word id="word_29" lemma="with" upos="ADP" pos="IN" deprel="case" depends_on="word_32">with</word>
<word id="word_30" lemma="a" upos="DET" pos="DT" feats="Definite=Ind|PronType=Art" deprel="det" depends_on="word_32">an</word>
<word id="word_31" lemma="old" upos="ADJ" pos="JJ" feats="Degree=Pos" deprel="amod" depends_on="word_32">old</word>
<word id="word_32" lemma="man" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obl" depends_on="word_26">man</word>
<word id="word_33" lemma="from" upos="ADP" pos="IN" deprel="case" depends_on="word_34">from</word>
<word id="word_34" lemma="Whitby" upos="PROPN" pos="NNP" feats="Number=Sing" deprel="nmod" depends_on="word_32">Whitby</word>
<word id="word_35" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_26">.</word>
<word id="word_36" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_38">The</word>
<word id="word_37" lemma="old" upos="ADJ" pos="JJ" feats="Degree=Pos" deprel="amod" depends_on="word_38">old</word>
<word id="word_38" lemma="man" upos="NOUN" pos="NN" feats="Number=Sing" deprel="nsubj" depends_on="word_40">man</word>
<word id="word_39" lemma="be" upos="AUX" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="cop" depends_on="word_40">was</word>
<word id="word_40" lemma="dead" upos="ADJ" pos="JJ" feats="Degree=Pos" deprel="root" depends_on="root">dead</word>
<word id="word_41" lemma="now" upos="ADV" pos="RB" deprel="advmod" depends_on="word_40">now</word>
<word id="word_42" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_40">.</word>
<word id="word_43" lemma="Edith" upos="PROPN" pos="NNP" feats="Number=Sing" deprel="nsubj" depends_on="word_44">Edith</word>
<word id="word_44" lemma="fold" upos="VERB" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="root" depends_on="root">folded</word>
<word id="word_45" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_46">the</word>
<word id="word_46" lemma="letter" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obj" depends_on="word_44">letter</word>
<word id="word_47" lemma="and" upos="CCONJ" pos="CC" deprel="cc" depends_on="word_48">and</word>
<word id="word_48" lemma="leave" upos="VERB" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="conj" depends_on="word_44">left</word>
<word id="word_49" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_50">the</word>
<word id="word_50" lemma="garden" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obj" depends_on="word_48">garden</word>
<word id="word_51" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_44">.</word>
</words>
