<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE markables SYSTEM "markables.dtd">
<markables xmlns="www.eml.org/NameSpaces/named_entity">
<markable id="markable_1" span="word_7..word_8" mmax_level="named_entity" label="GPE"/>
<markable id="markable_2" span="word_10" mmax_level="named_entity" label="DATE"/>
<markable id="markable_3" span="word_28..word_29" mmax_level="named_entity" label="PERSON"/>
<markable id="markable_4" span="word_51" mmax_level="named_entity" label="DATE"/>
<markable id="markable_5" span="word_61" mmax_level="named_entity" label="PERSON"/>
</markables>
