<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE words SYSTEM "words.dtd">
<words>
<word id="word_1" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_3">The</word>
<word id="word_2" lemma="old" upos="ADJ" pos="JJ" feats="Degree=Pos" deprel="amod" depends_on="word_3">old</word>
<word id="word_3" lemma="man" upos="NOUN" pos="NN" feats="Number=Sing" deprel="nsubj" depends_on="word_4">man</word>
<word id="word_4" lemma="keep" upos="VERB" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="root" depends_on="root">kept</word>
<word id="word_5" lemma="a" upos="DET" pos="DT" feats="Definite=Ind|PronType=Art" deprel="det" depends_on="word_6">a</word>
<word id="word_6" lemma="clock" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obj" depends_on="word_4">clock</word>
<word id="word_7" lemma="in" upos="ADP" pos="IN" deprel="case" depends_on="word_9">in</word>
<word id="word_8" lemma="his" upos="PRON" pos="PRP$" feats="Case=Gen|Gender=Masc|Number=Sing|Person=3|Poss=Yes|PronType=Prs" deprel="nmod:poss" depends_on="word_9">his</word>
<word id="word_9" lemma="kitchen" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obl" depends_on="word_4">kitchen</word>
<word id="word_10" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_4">.</word>
<word id="word_11" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_12">The</word>
<word id="word_12" lemma="clock" upos="NOUN" pos="NN" feats="Number=Sing" deprel="nsubj" depends_on="word_15">clock</word>
<word id="word_13" lemma="be" upos="AUX" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="cop" depends_on="word_15">was</word>
<word id="word_14" lemma="always" upos="ADV" pos="RB" deprel="advmod" depends_on="word_15">always</word>
<word id="word_15" lemma="slow" upos="ADJ" pos="JJ" feats="Degree=Pos" deprel="root" depends_on="root">slow</word>
<word id="word_16" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_15">.</word>
<word id="word_17" lemma="his" upos="PRON" pos="PRP$" feats="Case=Gen|Gender=Masc|Number=Sing|Person=3|Poss=Yes|PronType=Prs" deprel="nmod:poss" depends_on="word_18">His</word>
<word id="word_18" lemma="daughter" upos="NOUN" pos="NN" feats="Number=Sing" deprel="nsubj" depends_on="word_19">daughter</word>
<word id="word_19" lemma="want" upos="VERB" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="root" depends_on="root">wanted</word>
<word id="word_20" lemma="to" upos="PART" pos="TO" deprel="mark" depends_on="word_21">to</word>
<word id="word_21" lemma="sell" upos="VERB" pos="VB" feats="VerbForm=Inf" deprel="xcomp" depends_on="word_19">sell</word>
<word id="word_22" lemma="it" upos="PRON" pos="PRP" feats="Case=Acc|Gender=Neut|Number=Sing|Person=3|PronType=Prs" deprel="obj" depends_on="word_21">it</word>
<word id="word_23" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_19">.</word>
<word id="word_24" lemma="she" upos="PRON" pos="PRP" feats="Case=Nom|Gender=Fem|Number=Sing|Person=3|PronType=Prs" deprel="nsubj" depends_on="word_25">She</word>
<word id="word_25" lemma="write" upos="VERB" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="root" depends_on="root">wrote</word>
<word id="word_26" lemma="a" upos="DET" pos="DT" feats="Definite=Ind|PronType=Art" deprel="det" depends_on="word_27">a</word>
<word id="word_27" lemma="letter" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obj" depends_on="word_25">letter</word>
<word id="word_28" lemma="to" upos="ADP" pos="IN" deprel="case" depends_on="word_30">to</word>
<word id="word_29" lemma="a" upos="DET" pos="DT" feats="Definite=Ind|PronType=Art" deprel="det" depends_on="word_30">a</word>
<word id="word_30" lemma="dealer" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obl" depends_on="word_25">dealer</word>
<word id="word_31" lemma="in" upos="ADP" pos="IN" deprel="case" depends_on="word_32">in</word>
<word id="word_32" lemma="Leeds" upos="PROPN" pos="NNP" feats="Number=Sing" deprel="nmod" depends_on="word_30">Leeds</word>
<word id="word_33" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_25">.</word>
<word id="word_34" lemma="when" upos="ADV" pos="WRB" feats="PronType=Int" deprel="advmod" depends_on="word_37">When</word>
<word id="word_35" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_36">the</word>
<word id="word_36" lemma="dealer" upos="NOUN" pos="NN" feats="Number=Sing" deprel="nsubj" depends_on="word_37">dealer</word>
<word id="word_37" lemma="come" upos="VERB" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="advcl" depends_on="word_42">came</word>
<word id="word_38" lemma="," upos="PUNCT" pos="," deprel="punct" depends_on="word_37">,</word>
<word id="word_39" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_41">the</word>
<word id="word_40" lemma="old" upos="ADJ" pos="JJ" feats="Degree=Pos" deprel="amod" depends_on="word_41">old</word>
<word id="word_41" lemma="man" upos="NOUN" pos="NN" feats="Number=Sing" deprel="nsubj" depends_on="word_42">man</word>
<word id="word_42" lemma="lock" upos="VERB" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="root" depends_on="root">locked</word>
<word id="word_43" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_44">the</word>
<word id="word_44" lemma="door" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obj" depends_on="word_42">door</word>
<word id="word_45" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_42">.</word>
<word id="word_46" lemma="he" upos="PRON" pos="PRP" feats="Case=Nom|Gender=Masc|Number=Sing|Person=3|PronType=Prs" deprel="nsubj" depends_on="word_47">He</word>
<word id="word_47" lemma="make" upos="VERB" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="root" depends_on="root">made</word>
<word id="word_48" lemma="himself" upos="PRON" pos="PRP" feats="Case=Acc|Gender=Masc|Number=Sing|Person=3|PronType=Prs|Reflex=Yes" deprel="iobj" depends_on="word_47">himself</word>
<word id="word_49" lemma="some" upos="DET" pos="DT" feats="PronType=Ind" deprel="det" depends_on="word_50">some</word>
<word id="word_50" lemma="tea" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obj" depends_on="word_47">tea</word>
<word id="word_51" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_47">.</word>
<word id="word_52" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_53">The</word>
<word id="word_53" lemma="man" upos="NOUN" pos="NN" feats="Number=Sing" deprel="nmod:poss" depends_on="word_55">man</word>
<word id="word_54" lemma="'s" upos="PART" pos="POS" deprel="case" depends_on="word_53">'s</word>
<word id="word_55" lemma="daughter" upos="NOUN" pos="NN" feats="Number=Sing" deprel="nsubj" depends_on="word_57">daughter</word>
<word id="word_56" lemma="never" upos="ADV" pos="RB" deprel="advmod" depends_on="word_57">never</word>
<word id="word_57" lemma="mention" upos="VERB" pos="VBD" feats="Mood=Ind|Tense=Past|VerbForm=Fin" deprel="root" depends_on="root">mentioned</word>
<word id="word_58" lemma="the" upos="DET" pos="DT" feats="Definite=Def|PronType=Art" deprel="det" depends_on="word_59">the</word>
<word id="word_59" lemma="clock" upos="NOUN" pos="NN" feats="Number=Sing" deprel="obj" depends_on="word_57">clock</word>
<word id="word_60" lemma="again" upos="ADV" pos="RB" deprel="advmod" depends_on="word_57">again</word>
<word id="word_61" lemma="." upos="PUNCT" pos="." deprel="punct" depends_on="word_57">.</word>
</words>
