<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE markables SYSTEM "markables.dtd">
<markables xmlns="www.eml.org/NameSpaces/sentence">
<markable id="markable_1" span="word_1..word_11" mmax_level="sentence"/>
<markable id="markable_2" span="word_12..word_19" mmax_level="sentence"/>
<markable id="markable_3" span="word_20..word_27" mmax_level="sentence"/>
<markable id="markable_4" span="word_28..word_40" mmax_level="sentence"/>
<markable id="markable_5" span="word_41..word_52" mmax_level="sentence"/>
<markable id="markable_6" span="word_53..word_60" mmax_level="sentence"/>
<markable id="markable_7" span="word_61..word_68" mmax_level="sentence"/>
</markables>
