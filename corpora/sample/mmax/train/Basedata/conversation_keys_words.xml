<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE words SYSTEM "words.dtd">
<words>
<word id="word_1" lemma="have" upos="AUX" pos="VBP" feats="Mood=Ind|Tense=Pres|VerbForm=Fin" deprel="aux" speaker="Ines" depends_on="word_3">Have</word>
<word id="word_2" lemma="you" upos="PRON" pos="PRP" feats="Case=Nom|Person=2|PronType=Prs" deprel="nsubj" speaker="Ines" depends_on="word_3">you</word>
<word id="word_3" lemma="see" upos="VERB" pos="VBN" feats="Tense=Past|VerbForm=Part" deprel="root" speaker="Ines" depends_on="root">seen</word>
<word id="word_4" lemma="my" upos="PRON" pos="PRP$" feats="Case=Gen|Number=Sing|Person=1|Poss=Yes|PronType=Prs" deprel="nmod:poss" speaker="Ines" depends_on="word_5">my</word>
<word id="word_5" lemma="key" upos="NOUN" pos="NNS" feats="Number=Plur" deprel="obj" speaker="Ines" depends_on="word_3">keys</word>
<word id="word_6" lemma="?" upos="PUNCT" pos="." deprel="punct" speaker="Ines" depends_on="word_3">?</word>
<word id="word_7" lemma="I" upos="PRON" pos="PRP" feats="Case=Nom|Number=Sing|Person=1|PronType=Prs" deprel="nsubj" speaker="Tom" depends_on="word_8">I</word>
<word id="word_8" lemma="put" upos="VERB" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="root" speaker="Tom" depends_on="root">put</word>
<word id="word_9" lemma="they" upos="PRON" pos="PRP" feats="Case=Acc|Number=Plur|Person=3|PronType=Prs" deprel="obj" speaker="Tom" depends_on="word_8">them</word>
<word id="word_10" lemma="in" upos="ADP" pos="IN" deprel="case" speaker="Tom" depends_on="word_12">in</word>
<word id="word_11" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" speaker="Tom" depends_on="word_12">the</word>
<word id="word_12" lemma="car" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obl" speaker="Tom" depends_on="word_8">car</word>
<word id="word_13" lemma="." upos="PUNCT" pos="." deprel="punct" speaker="Tom" depends_on="word_8">.</word>
<word id="word_14" lemma="but" upos="CCONJ" pos="CC" deprel="cc" speaker="Ines" depends_on="word_17">But</word>
<word id="word_15" lemma="your" upos="PRON" pos="PRP$" feats="Case=Gen|Person=2|Poss=Yes|PronType=Prs" deprel="nmod:poss" speaker="Ines" depends_on="word_16">your</word>
<word id="word_16" lemma="sister" upos="NOUN" pos="NN" feats="Number=Sing" deprel="nsubj" speaker="Ines" depends_on="word_17">sister</word>
<word id="word_17" lemma="take" upos="VERB" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="root" speaker="Ines" depends_on="root">took</word>
<word id="word_18" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" speaker="Ines" depends_on="word_19">the</word>
<word id="word_19" lemma="car" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obj" speaker="Ines" depends_on="word_17">car</word>
<word id="word_20" lemma="." upos="PUNCT" pos="." deprel="punct" speaker="Ines" depends_on="word_17">.</word>
<word id="word_21" lemma="she" upos="PRON" pos="PRP" feats="Case=Nom|Gender=Fem|Number=Sing|Person=3|PronType=Prs" deprel="nsubj" speaker="Tom" depends_on="word_23">She</word>
<word id="word_22" lemma="will" upos="AUX" pos="MD" feats="VerbForm=Fin" deprel="aux" speaker="Tom" depends_on="word_23">will</word>
<word id="word_23" lemma="bring" upos="VERB" pos="VB" feats="VerbForm=Inf" deprel="root" speaker="Tom" depends_on="root">bring</word>
<word id="word_24" lemma="it" upos="PRON" pos="PRP" feats="Case=Acc|Gender=Neut|Number=Sing|Person=3|PronType=Prs" deprel="obj" speaker="Tom" depends_on="word_23">it</word>
<word id="word_25" lemma="back" upos="ADV" pos="RB" deprel="advmod" speaker="Tom" depends_on="word_23">back</word>
<word id="word_26" lemma="at" upos="ADP" pos="IN" deprel="case" speaker="Tom" depends_on="word_27">at</word>
<word id="word_27" lemma="noon" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obl" speaker="Tom" depends_on="word_23">noon</word>
<word id="word_28" lemma="." upos="PUNCT" pos="." deprel="punct" speaker="Tom" depends_on="word_23">.</word>
<word id="word_29" lemma="I" upos="PRON" pos="PRP" feats="Case=Nom|Number=Sing|Person=1|PronType=Prs" deprel="nsubj" speaker="Ines" depends_on="word_30">I</word>
<word id="word_30" lemma="need" upos="VERB" pos="VBP" feats="Mood=Ind|Tense=Pres|VerbForm=Fin" deprel="root" speaker="Ines" depends_on="root">need</word>
<word id="word_31" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" speaker="Ines" depends_on="word_32">the</word>
<word id="word_32" lemma="key" upos="NOUN" pos="NNS" feats="Number=Plur" deprel="obj" speaker="Ines" depends_on="word_30">keys</word>
<word id="word_33" lemma="now" upos="ADV" pos="RB" deprel="advmod" speaker="Ines" depends_on="word_30">now</word>
<word id="word_34" lemma="." upos="PUNCT" pos="." deprel="punct" speaker="Ines" depends_on="word_30">.</word>
<word id="word_35" lemma="then" upos="ADV" pos="RB" deprel="advmod" speaker="Tom" depends_on="word_38">Then</word>
<word id="word_36" lemma="I" upos="PRON" pos="PRP" feats="Case=Nom|Number=Sing|Person=1|PronType=Prs" deprel="nsubj" speaker="Tom" depends_on="word_38">I</word>
<word id="word_37" lemma="will" upos="AUX" pos="MD" feats="VerbForm=Fin" deprel="aux" speaker="Tom" depends_on="word_38">will</word>
<word id="word_38" lemma="call" upos="VERB" pos="VB" feats="VerbForm=Inf" deprel="root" speaker="Tom" depends_on="root">call</word>
<word id="word_39" lemma="she" upos="PRON" pos="PRP" feats="Case=Acc|Gender=Fem|Number=Sing|Person=3|PronType=Prs" deprel="obj" speaker="Tom" depends_on="word_38">her</word>
<word id="word_40" lemma="." upos="PUNCT" pos="." deprel="punct" speaker="Tom" depends_on="word_38">.</word>
</words>
