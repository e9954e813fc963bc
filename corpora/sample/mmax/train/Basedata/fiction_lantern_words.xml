<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE words SYSTEM "words.dtd">
<words>
<word id="word_1" lemma="Nora" upos="PROPN" pos="NNP" feats="Number=Sing" deprel="nsubj" depends_on="word_2">Nora</word>
<word id="word_2" lemma="find" upos="VERB" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="root" depends_on="root">found</word>
<word id="word_3" lemma="a" upos="DET" pos="DT" feats="Definite=Ind|PronType=Art" deprel="det" depends_on="word_4">a</word>
<word id="word_4" lemma="lantern" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obj" depends_on="word_2">lantern</word>
<word id="word_5" lemma="under" upos="ADP" pos="IN" deprel="case" depends_on="word_7">under</word>
<word id="word_6" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_7">the</word>
<word id="word_7" lemma="stair" upos="NOUN" pos="NNS" feats="Number=Plur" deprel="obl" depends_on="word_2">stairs</word>
<word id="word_8" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_2">.</word>
<word id="word_9" lemma="it" upos="PRON" pos="PRP" feats="Case=Nom|Gender=Neut|Number=Sing|Person=3|PronType=Prs" deprel="nsubj" depends_on="word_11">It</word>
<word id="word_10" lemma="have" upos="AUX" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="aux" depends_on="word_11">had</word>
<word id="word_11" lemma="belong" upos="VERB" pos="VBN" feats="Tense=Past|VerbForm=Part" deprel="root" depends_on="root">belonged</word>
<word id="word_12" lemma="to" upos="ADP" pos="IN" deprel="case" depends_on="word_14">to</word>
<word id="word_13" lemma="her" upos="PRON" pos="PRP$" feats="Case=Gen|Gender=Fem|Number=Sing|Person=3|Poss=Yes|PronType=Prs" deprel="nmod:poss" depends_on="word_14">her</word>
<word id="word_14" lemma="grandfather" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obl" depends_on="word_11">grandfather</word>
<word id="word_15" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_11">.</word>
<word id="word_16" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_18">The</word>
<word id="word_17" lemma="old" upos="ADJ" pos="JJ" feats="Degree=Pos" deprel="amod" depends_on="word_18">old</word>
<word id="word_18" lemma="man" upos="NOUN" pos="NN" feats="Number=Sing" deprel="nsubj" depends_on="word_20">man</word>
<word id="word_19" lemma="have" upos="AUX" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="aux" depends_on="word_20">had</word>
<word id="word_20" lemma="carry" upos="VERB" pos="VBN" feats="Tense=Past|VerbForm=Part" deprel="root" depends_on="root">carried</word>
<word id="word_21" lemma="it" upos="PRON" pos="PRP" feats="Case=Acc|Gender=Neut|Number=Sing|Person=3|PronType=Prs" deprel="obj" depends_on="word_20">it</word>
<word id="word_22" lemma="along" upos="ADP" pos="IN" deprel="case" depends_on="word_24">along</word>
<word id="word_23" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_24">the</word>
<word id="word_24" lemma="river" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obl" depends_on="word_20">river</word>
<word id="word_25" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_20">.</word>
<word id="word_26" lemma="she" upos="PRON" pos="PRP" feats="Case=Nom|Gender=Fem|Number=Sing|Person=3|PronType=Prs" deprel="nsubj" depends_on="word_27">She</word>
<word id="word_27" lemma="show" upos="VERB" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="root" depends_on="root">showed</word>
<word id="word_28" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_29">the</word>
<word id="word_29" lemma="lantern" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obj" depends_on="word_27">lantern</word>
<word id="word_30" lemma="to" upos="ADP" pos="IN" deprel="case" depends_on="word_32">to</word>
<word id="word_31" lemma="her" upos="PRON" pos="PRP$" feats="Case=Gen|Gender=Fem|Number=Sing|Person=3|Poss=Yes|PronType=Prs" deprel="nmod:poss" depends_on="word_32">her</word>
<word id="word_32" lemma="brother" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obl" depends_on="word_27">brother</word>
<word id="word_33" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_27">.</word>
<word id="word_34" lemma="he" upos="PRON" pos="PRP" feats="Case=Nom|Gender=Masc|Number=Sing|Person=3|PronType=Prs" deprel="nsubj" depends_on="word_35">He</word>
<word id="word_35" lemma="clean" upos="VERB" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="root" depends_on="root">cleaned</word>
<word id="word_36" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_37">the</word>
<word id="word_37" lemma="glass" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obj" depends_on="word_35">glass</word>
<word id="word_38" lemma="and" upos="CCONJ" pos="CC" deprel="cc" depends_on="word_39">and</word>
<word id="word_39" lemma="light" upos="VERB" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="conj" depends_on="word_35">lit</word>
<word id="word_40" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_41">the</word>
<word id="word_41" lemma="wick" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obj" depends_on="word_39">wick</word>
<word id="word_42" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_35">.</word>
<word id="word_43" lemma="then" upos="ADV" pos="RB" deprel="advmod" depends_on="word_45">Then</word>
<word id="word_44" lemma="they" upos="PRON" pos="PRP" feats="Case=Nom|Number=Plur|Person=3|PronType=Prs" deprel="nsubj" depends_on="word_45">they</word>
<word id="word_45" lemma="walk" upos="VERB" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="root" depends_on="root">walked</word>
<word id="word_46" lemma="to" upos="ADP" pos="IN" deprel="case" depends_on="word_48">to</word>
<word id="word_47" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_48">the</word>
<word id="word_48" lemma="river" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obl" depends_on="word_45">river</word>
<word id="word_49" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_45">.</word>
<word id="word_50" lemma="their" upos="PRON" pos="PRP$" feats="Case=Gen|Number=Plur|Person=3|Poss=Yes|PronType=Prs" deprel="nmod:poss" depends_on="word_51">Their</word>
<word id="word_51" lemma="dog" upos="NOUN" pos="NN" feats="Number=Sing" deprel="nsubj" depends_on="word_52">dog</word>
<word id="word_52" lemma="follow" upos="VERB" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="root" depends_on="root">followed</word>
<word id="word_53" lemma="they" upos="PRON" pos="PRP" feats="Case=Acc|Number=Plur|Person=3|PronType=Prs" deprel="obj" depends_on="word_52">them</word>
<word id="word_54" lemma="through" upos="ADP" pos="IN" deprel="case" depends_on="word_56">through</word>
<word id="word_55" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_56">the</word>
<word id="word_56" lemma="garden" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obl" depends_on="word_52">garden</word>
<word id="word_57" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_52">.</word>
</words>
