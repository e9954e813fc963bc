<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE markables SYSTEM "markables.dtd">
<markables xmlns="www.eml.org/NameSpaces/sentence">
<markable id="markable_1" span="word_1..word_6" mmax_level="sentence"/>
<markable id="markable_2" span="word_7..word_13" mmax_level="sentence"/>
<markable id="markable_3" span="word_14..word_21" mmax_level="sentence"/>
<markable id="markable_4" span="word_22..word_27" mmax_level="sentence"/>
<markable id="markable_5" span="word_28..word_32" mmax_level="sentence"/>
<markable id="markable_6" span="word_33..word_37" mmax_level="sentence"/>
</markables>
