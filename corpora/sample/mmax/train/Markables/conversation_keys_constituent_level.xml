<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE markables SYSTEM "markables.dtd">
<markables xmlns="www.eml.org/NameSpaces/constituent">
<markable id="markable_1" span="word_1..word_6" mmax_level="constituent" label="TOP"/>
<markable id="markable_2" span="word_1..word_6" mmax_level="constituent" label="SQ"/>
<markable id="markable_3" span="word_2" mmax_level="constituent" label="NP"/>
<markable id="markable_4" span="word_3..word_5" mmax_level="constituent" label="VP"/>
<markable id="markable_5" span="word_4..word_5" mmax_level="constituent" label="NP"/>
<markable id="markable_6" span="word_7..word_13" mmax_level="constituent" label="TOP"/>
<markable id="markable_7" span="word_7..word_13" mmax_level="constituent" label="S"/>
<markable id="markable_8" span="word_7" mmax_level="constituent" label="NP"/>
<markable id="markable_9" span="word_8..word_12" mmax_level="constituent" label="VP"/>
<markable id="markable_10" span="word_9" mmax_level="constituent" label="NP"/>
<markable id="markable_11" span="word_10..word_12" mmax_level="constituent" label="PP"/>
<markable id="markable_12" span="word_11..word_12" mmax_level="constituent" label="NP"/>
<markable id="markable_13" span="word_14..word_20" mmax_level="constituent" label="TOP"/>
<markable id="markable_14" span="word_14..word_20" mmax_level="constituent" label="S"/>
<markable id="markable_15" span="word_15..word_16" mmax_level="constituent" label="NP"/>
<markable id="markable_16" span="word_17..word_19" mmax_level="constituent" label="VP"/>
<markable id="markable_17" span="word_18..word_19" mmax_level="constituent" label="NP"/>
<markable id="markable_18" span="word_21..word_28" mmax_level="constituent" label="TOP"/>
<markable id="markable_19" span="word_21..word_28" mmax_level="constituent" label="S"/>
<markable id="markable_20" span="word_21" mmax_level="constituent" label="NP"/>
<markable id="markable_21" span="word_22..word_27" mmax_level="constituent" label="VP"/>
<markable id="markable_22" span="word_23..word_27" mmax_level="constituent" label="VP"/>
<markable id="markable_23" span="word_24" mmax_level="constituent" label="NP"/>
<markable id="markable_24" span="word_25" mmax_level="constituent" label="ADVP"/>
<markable id="markable_25" span="word_26..word_27" mmax_level="constituent" label="PP"/>
<markable id="markable_26" span="word_27" mmax_level="constituent" label="NP"/>
<markable id="markable_27" span="word_29..word_34" mmax_level="constituent" label="TOP"/>
<markable id="markable_28" span="word_29..word_34" mmax_level="constituent" label="S"/>
<markable id="markable_29" span="word_29" mmax_level="constituent" label="NP"/>
<markable id="markable_30" span="word_30..word_33" mmax_level="constituent" label="VP"/>
<markable id="markable_31" span="word_31..word_32" mmax_level="constituent" label="NP"/>
<markable id="markable_32" span="word_33" mmax_level="constituent" label="ADVP"/>
<markable id="markable_33" span="word_35..word_40" mmax_level="constituent" label="TOP"/>
<markable id="markable_34" span="word_35..word_40" mmax_level="constituent" label="S"/>
<markable id="markable_35" span="word_35" mmax_level="constituent" label="ADVP"/>
<markable id="markable_36" span="word_36" mmax_level="constituent" label="NP"/>
<markable id="markable_37" span="word_37..word_39" mmax_level="constituent" label="VP"/>
<markable id="markable_38" span="word_38..word_39" mmax_level="constituent" label="VP"/>
<markable id="markable_39" span="word_39" mmax_level="constituent" label="NP"/>
</markables>
