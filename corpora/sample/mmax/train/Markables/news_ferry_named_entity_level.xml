<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE markables SYSTEM "markables.dtd">
<markables xmlns="www.eml.org/NameSpaces/named_entity">
<markable id="markable_1" span="word_4..word_5" mmax_level="named_entity" label="GPE"/>
<markable id="markable_2" span="word_11" mmax_level="named_entity" label="DATE"/>
<markable id="markable_3" span="word_30" mmax_level="named_entity" label="DATE"/>
<markable id="markable_4" span="word_32..word_33" mmax_level="named_entity" label="PERSON"/>
<markable id="markable_5" span="word_60..word_61" mmax_level="named_entity" label="DATE"/>
<markable id="markable_6" span="word_63" mmax_level="named_entity" label="PERSON"/>
<markable id="markable_7" span="word_72" mmax_level="named_entity" label="DATE"/>
</markables>
