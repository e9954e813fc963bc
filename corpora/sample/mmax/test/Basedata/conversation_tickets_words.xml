<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE words SYSTEM "words.dtd">
<words>
<word id="word_1" lemma="do" upos="AUX" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="aux" speaker="Mia" depends_on="word_3">Did</word>
<word id="word_2" lemma="you" upos="PRON" pos="PRP" feats="Case=Nom|Person=2|PronType=Prs" deprel="nsubj" speaker="Mia" depends_on="word_3">you</word>
<word id="word_3" lemma="buy" upos="VERB" pos="VB" feats="VerbForm=Inf" deprel="root" speaker="Mia" depends_on="root">buy</word>
<word id="word_4" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" speaker="Mia" depends_on="word_5">the</word>
<word id="word_5" lemma="ticket" upos="NOUN" pos="NNS" feats="Number=Plur" deprel="obj" speaker="Mia" depends_on="word_3">tickets</word>
<word id="word_6" lemma="?" upos="PUNCT" pos="." deprel="punct" speaker="Mia" depends_on="word_3">?</word>
<word id="word_7" lemma="I" upos="PRON" pos="PRP" feats="Case=Nom|Number=Sing|Person=1|PronType=Prs" deprel="nsubj" speaker="Leo" depends_on="word_8">I</word>
<word id="word_8" lemma="leave" upos="VERB" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="root" speaker="Leo" depends_on="root">left</word>
<word id="word_9" lemma="they" upos="PRON" pos="PRP" feats="Case=Acc|Number=Plur|Person=3|PronType=Prs" deprel="obj" speaker="Leo" depends_on="word_8">them</word>
<word id="word_10" lemma="in" upos="ADP" pos="IN" deprel="case" speaker="Leo" depends_on="word_12">in</word>
<word id="word_11" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" speaker="Leo" depends_on="word_12">the</word>
<word id="word_12" lemma="car" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obl" speaker="Leo" depends_on="word_8">car</word>
<word id="word_13" lemma="." upos="PUNCT" pos="." deprel="punct" speaker="Leo" depends_on="word_8">.</word>
<word id="word_14" lemma="my" upos="PRON" pos="PRP$" feats="Case=Gen|Number=Sing|Person=1|Poss=Yes|PronType=Prs" deprel="nmod:poss" speaker="Mia" depends_on="word_15">My</word>
<word id="word_15" lemma="mother" upos="NOUN" pos="NN" feats="Number=Sing" deprel="nsubj" speaker="Mia" depends_on="word_16">mother</word>
<word id="word_16" lemma="want" upos="VERB" pos="VBZ" feats="Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin" deprel="root" speaker="Mia" depends_on="root">wants</word>
<word id="word_17" lemma="to" upos="PART" pos="TO" deprel="mark" speaker="Mia" depends_on="word_18">to</word>
<word id="word_18" lemma="see" upos="VERB" pos="VB" feats="VerbForm=Inf" deprel="xcomp" speaker="Mia" depends_on="word_16">see</word>
<word id="word_19" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" speaker="Mia" depends_on="word_20">the</word>
<word id="word_20" lemma="ticket" upos="NOUN" pos="NNS" feats="Number=Plur" deprel="obj" speaker="Mia" depends_on="word_18">tickets</word>
<word id="word_21" lemma="." upos="PUNCT" pos="." deprel="punct" speaker="Mia" depends_on="word_16">.</word>
<word id="word_22" lemma="she" upos="PRON" pos="PRP" feats="Case=Nom|Gender=Fem|Number=Sing|Person=3|PronType=Prs" deprel="nsubj" speaker="Leo" depends_on="word_24">She</word>
<word id="word_23" lemma="can" upos="AUX" pos="MD" feats="VerbForm=Fin" deprel="aux" speaker="Leo" depends_on="word_24">can</word>
<word id="word_24" lemma="open" upos="VERB" pos="VB" feats="VerbForm=Inf" deprel="root" speaker="Leo" depends_on="root">open</word>
<word id="word_25" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" speaker="Leo" depends_on="word_26">the</word>
<word id="word_26" lemma="car" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obj" speaker="Leo" depends_on="word_24">car</word>
<word id="word_27" lemma="." upos="PUNCT" pos="." deprel="punct" speaker="Leo" depends_on="word_24">.</word>
<word id="word_28" lemma="it" upos="PRON" pos="PRP" feats="Case=Nom|Gender=Neut|Number=Sing|Person=3|PronType=Prs" deprel="nsubj" speaker="Leo" depends_on="word_31">It</word>
<word id="word_29" lemma="be" upos="AUX" pos="VBZ" feats="Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin" deprel="cop" speaker="Leo" depends_on="word_31">is</word>
<word id="word_30" lemma="not" upos="PART" pos="RB" feats="Polarity=Neg" deprel="advmod" speaker="Leo" depends_on="word_31">not</word>
<word id="word_31" lemma="locked" upos="ADJ" pos="JJ" feats="Degree=Pos" deprel="root" speaker="Leo" depends_on="root">locked</word>
<word id="word_32" lemma="." upos="PUNCT" pos="." deprel="punct" speaker="Leo" depends_on="word_31">.</word>
<word id="word_33" lemma="I" upos="PRON" pos="PRP" feats="Case=Nom|Number=Sing|Person=1|PronType=Prs" deprel="nsubj" speaker="Mia" depends_on="word_35">I</word>
<word id="word_34" lemma="will" upos="AUX" pos="MD" feats="VerbForm=Fin" deprel="aux" speaker="Mia" depends_on="word_35">will</word>
<word id="word_35" lemma="tell" upos="VERB" pos="VB" feats="VerbForm=Inf" deprel="root" speaker="Mia" depends_on="root">tell</word>
<word id="word_36" lemma="she" upos="PRON" pos="PRP" feats="Case=Acc|Gender=Fem|Number=Sing|Person=3|PronType=Prs" deprel="iobj" speaker="Mia" depends_on="word_35">her</word>
<word id="word_37" lemma="." upos="PUNCT" pos="." deprel="punct" speaker="Mia" depends_on="word_35">.</word>
</words>
