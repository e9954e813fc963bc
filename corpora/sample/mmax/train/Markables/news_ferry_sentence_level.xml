<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE markables SYSTEM "markables.dtd">
<markables xmlns="www.eml.org/NameSpaces/sentence">
<markable id="markable_1" span="word_1..word_12" mmax_level="sentence"/>
<markable id="markable_2" span="word_13..word_21" mmax_level="sentence"/>
<markable id="markable_3" span="word_22..word_31" mmax_level="sentence"/>
<markable id="markable_4" span="word_32..word_47" mmax_level="sentence"/>
<markable id="markable_5" span="word_48..word_55" mmax_level="sentence"/>
<markable id="markable_6" span="word_56..word_62" mmax_level="sentence"/>
<markable id="markable_7" span="word_63..word_73" mmax_level="sentence"/>
</markables>
