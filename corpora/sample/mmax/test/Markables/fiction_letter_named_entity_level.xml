<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE markables SYSTEM "markables.dtd">
<markables xmlns="www.eml.org/NameSpaces/named_entity">
<markable id="markable_1" span="word_5" mmax_level="named_entity" label="PERSON"/>
<markable id="markable_2" span="word_7..word_8" mmax_level="named_entity" label="TIME"/>
<markable id="markable_3" span="word_34" mmax_level="named_entity" label="GPE"/>
<markable id="markable_4" span="word_43" mmax_level="named_entity" label="PERSON"/>
</markables>
