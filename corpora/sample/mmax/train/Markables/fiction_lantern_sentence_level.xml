<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE markables SYSTEM "markables.dtd">
<markables xmlns="www.eml.org/NameSpaces/sentence">
<markable id="markable_1" span="word_1..word_8" mmax_level="sentence"/>
<markable id="markable_2" span="word_9..word_15" mmax_level="sentence"/>
<markable id="markable_3" span="word_16..word_25" mmax_level="sentence"/>
<markable id="markable_4" span="word_26..word_33" mmax_level="sentence"/>
<markable id="markable_5" span="word_34..word_42" mmax_level="sentence"/>
<markable id="markable_6" span="word_43..word_49" mmax_level="sentence"/>
<markable id="markable_7" span="word_50..word_57" mmax_level="sentence"/>
</markables>
