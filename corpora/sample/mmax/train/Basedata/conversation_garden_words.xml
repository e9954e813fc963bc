<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE words SYSTEM "words.dtd">
<words>
<word id="word_1" lemma="I" upos="PRON" pos="PRP" feats="Case=Nom|Number=Sing|Person=1|PronType=Prs" deprel="nsubj" speaker="Ravi" depends_on="word_2">I</word>
<word id="word_2" lemma="plant" upos="VERB" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="root" speaker="Ravi" depends_on="root">planted</word>
<word id="word_3" lemma="some" upos="DET" pos="DT" feats="PronType=Ind" deprel="det" speaker="Ravi" depends_on="word_4">some</word>
<word id="word_4" lemma="bean" upos="NOUN" pos="NNS" feats="Number=Plur" deprel="obj" speaker="Ravi" depends_on="word_2">beans</word>
<word id="word_5" lemma="in" upos="ADP" pos="IN" deprel="case" speaker="Ravi" depends_on="word_7">in</word>
<word id="word_6" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" speaker="Ravi" depends_on="word_7">the</word>
<word id="word_7" lemma="garden" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obl" speaker="Ravi" depends_on="word_2">garden</word>
<word id="word_8" lemma="." upos="PUNCT" pos="." deprel="punct" speaker="Ravi" depends_on="word_2">.</word>
<word id="word_9" lemma="do" upos="AUX" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="aux" speaker="June" depends_on="word_11">Did</word>
<word id="word_10" lemma="you" upos="PRON" pos="PRP" feats="Case=Nom|Person=2|PronType=Prs" deprel="nsubj" speaker="June" depends_on="word_11">you</word>
<word id="word_11" lemma="water" upos="VERB" pos="VB" feats="VerbForm=Inf" deprel="root" speaker="June" depends_on="root">water</word>
<word id="word_12" lemma="they" upos="PRON" pos="PRP" feats="Case=Acc|Number=Plur|Person=3|PronType=Prs" deprel="obj" speaker="June" depends_on="word_11">them</word>
<word id="word_13" lemma="?" upos="PUNCT" pos="." deprel="punct" speaker="June" depends_on="word_11">?</word>
<word id="word_14" lemma="my" upos="PRON" pos="PRP$" feats="Case=Gen|Number=Sing|Person=1|Poss=Yes|PronType=Prs" deprel="nmod:poss" speaker="Ravi" depends_on="word_15">My</word>
<word id="word_15" lemma="brother" upos="NOUN" pos="NN" feats="Number=Sing" deprel="nsubj" speaker="Ravi" depends_on="word_16">brother</word>
<word id="word_16" lemma="give" upos="VERB" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="root" speaker="Ravi" depends_on="root">gave</word>
<word id="word_17" lemma="I" upos="PRON" pos="PRP" feats="Case=Acc|Number=Sing|Person=1|PronType=Prs" deprel="iobj" speaker="Ravi" depends_on="word_16">me</word>
<word id="word_18" lemma="a" upos="DET" pos="DT" feats="Definite=Ind|PronType=Art" deprel="det" speaker="Ravi" depends_on="word_19">a</word>
<word id="word_19" lemma="hose" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obj" speaker="Ravi" depends_on="word_16">hose</word>
<word id="word_20" lemma="." upos="PUNCT" pos="." deprel="punct" speaker="Ravi" depends_on="word_16">.</word>
<word id="word_21" lemma="he" upos="PRON" pos="PRP" feats="Case=Nom|Gender=Masc|Number=Sing|Person=3|PronType=Prs" deprel="nsubj" speaker="Ravi" depends_on="word_22">He</word>
<word id="word_22" lemma="say" upos="VERB" pos="VBZ" feats="Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin" deprel="root" speaker="Ravi" depends_on="root">says</word>
<word id="word_23" lemma="that" upos="SCONJ" pos="IN" deprel="mark" speaker="Ravi" depends_on="word_25">that</word>
<word id="word_24" lemma="it" upos="PRON" pos="PRP" feats="Case=Nom|Gender=Neut|Number=Sing|Person=3|PronType=Prs" deprel="nsubj" speaker="Ravi" depends_on="word_25">it</word>
<word id="word_25" lemma="leak" upos="VERB" pos="VBZ" feats="Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin" deprel="ccomp" speaker="Ravi" depends_on="word_22">leaks</word>
<word id="word_26" lemma="." upos="PUNCT" pos="." deprel="punct" speaker="Ravi" depends_on="word_22">.</word>
<word id="word_27" lemma="I" upos="PRON" pos="PRP" feats="Case=Nom|Number=Sing|Person=1|PronType=Prs" deprel="nsubj" speaker="June" depends_on="word_29">I</word>
<word id="word_28" lemma="can" upos="AUX" pos="MD" feats="VerbForm=Fin" deprel="aux" speaker="June" depends_on="word_29">can</word>
<word id="word_29" lemma="mend" upos="VERB" pos="VB" feats="VerbForm=Inf" deprel="root" speaker="June" depends_on="root">mend</word>
<word id="word_30" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" speaker="June" depends_on="word_31">the</word>
<word id="word_31" lemma="hose" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obj" speaker="June" depends_on="word_29">hose</word>
<word id="word_32" lemma="for" upos="ADP" pos="IN" deprel="case" speaker="June" depends_on="word_33">for</word>
<word id="word_33" lemma="you" upos="PRON" pos="PRP" feats="Case=Acc|Person=2|PronType=Prs" deprel="obl" speaker="June" depends_on="word_29">you</word>
<word id="word_34" lemma="." upos="PUNCT" pos="." deprel="punct" speaker="June" depends_on="word_29">.</word>
<word id="word_35" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" speaker="June" depends_on="word_36">The</word>
<word id="word_36" lemma="bean" upos="NOUN" pos="NNS" feats="Number=Plur" deprel="nsubj" speaker="June" depends_on="word_38">beans</word>
<word id="word_37" lemma="will" upos="AUX" pos="MD" feats="VerbForm=Fin" deprel="aux" speaker="June" depends_on="word_38">will</word>
<word id="word_38" lemma="need" upos="VERB" pos="VB" feats="VerbForm=Inf" deprel="root" speaker="June" depends_on="root">need</word>
<word id="word_39" lemma="it" upos="PRON" pos="PRP" feats="Case=Acc|Gender=Neut|Number=Sing|Person=3|PronType=Prs" deprel="obj" speaker="June" depends_on="word_38">it</word>
<word id="word_40" lemma="in" upos="ADP" pos="IN" deprel="case" speaker="June" depends_on="word_41">in</word>
<word id="word_41" lemma="July" upos="PROPN" pos="NNP" feats="Number=Sing" deprel="obl" speaker="June" depends_on="word_38">July</word>
<word id="word_42" lemma="." upos="PUNCT" pos="." deprel="punct" speaker="June" depends_on="word_38">.</word>
</words>
