<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE markables SYSTEM "markables.dtd">
<markables xmlns="www.eml.org/NameSpaces/sentence">
<markable id="markable_1" span="word_1..word_11" mmax_level="sentence"/>
<markable id="markable_2" span="word_12..word_18" mmax_level="sentence"/>
<markable id="markable_3" span="word_19..word_32" mmax_level="sentence"/>
<markable id="markable_4" span="word_33..word_39" mmax_level="sentence"/>
<markable id="markable_5" span="word_40..word_49" mmax_level="sentence"/>
<markable id="markable_6" span="word_50..word_59" mmax_level="sentence"/>
<markable id="markable_7" span="word_60..word_66" mmax_level="sentence"/>
</markables>
