<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE markables SYSTEM "markables.dtd">
<markables xmlns="www.eml.org/NameSpaces/coref">
<markable id="markable_1" span="word_1..word_2" mmax_level="coref" coref_class="set_0" entity_type="object" head_word="word_2"/>
<markable id="markable_2" span="word_5" mmax_level="coref" coref_class="set_1" entity_type="person" head_word="word_5"/>
<markable id="markable_3" span="word_7..word_8" mmax_level="coref" coref_class="empty" entity_type="time" head_word="word_8"/>
<markable id="markable_4" span="word_10" mmax_level="coref" coref_class="set_1" entity_type="person" head_word="word_10"/>
<markable id="markable_5" span="word_12" mmax_level="coref" coref_class="set_0" entity_type="object" head_word="word_12"/>
<markable id="markable_6" span="word_14..word_15" mmax_level="coref" coref_class="set_3" entity_type="place" head_word="word_15"/>
<markable id="markable_7" span="word_17..word_18" mmax_level="coref" coref_class="set_4" entity_type="person" head_word="word_18"/>
<markable id="markable_8" span="word_17" mmax_level="coref" coref_class="set_1" entity_type="person" head_word="word_17"/>
<markable id="markable_9" span="word_21..word_22" mmax_level="coref" coref_class="set_5" entity_type="object" head_word="word_22"/>
<markable id="markable_10" span="word_21" mmax_level="coref" coref_class="set_4" entity_type="person" head_word="word_21"/>
<markable id="markable_11" span="word_24" mmax_level="coref" coref_class="set_4" entity_type="person" head_word="word_24"/>
<markable id="markable_12" span="word_27..word_28" mmax_level="coref" coref_class="set_5" entity_type="object" head_word="word_28"/>
<markable id="markable_13" span="word_30..word_34" mmax_level="coref" coref_class="set_6" entity_type="person" head_word="word_32"/>
<markable id="markable_14" span="word_34" mmax_level="coref" coref_class="empty" entity_type="place" head_word="word_34"/>
<markable id="markable_15" span="word_36..word_38" mmax_level="coref" coref_class="set_6" entity_type="person" head_word="word_38"/>
<markable id="markable_16" span="word_43" mmax_level="coref" coref_class="set_1" entity_type="person" head_word="word_43"/>
<markable id="markable_17" span="word_45..word_46" mmax_level="coref" coref_class="set_0" entity_type="object" head_word="word_46"/>
<markable id="markable_18" span="word_49..word_50" mmax_level="coref" coref_class="set_3" entity_type="place" head_word="word_50"/>
</markables>
