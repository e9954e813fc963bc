<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE markables SYSTEM "markables.dtd">
<markables xmlns="www.eml.org/NameSpaces/sentence">
<markable id="markable_1" span="word_1..word_8" mmax_level="sentence"/>
<markable id="markable_2" span="word_9..word_13" mmax_level="sentence"/>
<markable id="markable_3" span="word_14..word_20" mmax_level="sentence"/>
<markable id="markable_4" span="word_21..word_26" mmax_level="sentence"/>
<markable id="markable_5" span="word_27..word_34" mmax_level="sentence"/>
<markable id="markable_6" span="word_35..word_42" mmax_level="sentence"/>
</markables>
