<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE markables SYSTEM "markables.dtd">
<markables xmlns="www.eml.org/NameSpaces/named_entity">
<markable id="markable_1" span="word_32" mmax_level="named_entity" label="GPE"/>
</markables>
