<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE markables SYSTEM "markables.dtd">
<markables xmlns="www.eml.org/NameSpaces/sentence">
<markable id="markable_1" span="word_1..word_9" mmax_level="sentence"/>
<markable id="markable_2" span="word_10..word_16" mmax_level="sentence"/>
<markable id="markable_3" span="word_17..word_23" mmax_level="sentence"/>
<markable id="markable_4" span="word_24..word_35" mmax_level="sentence"/>
<markable id="markable_5" span="word_36..word_42" mmax_level="sentence"/>
<markable id="markable_6" span="word_43..word_51" mmax_level="sentence"/>
</markables>
