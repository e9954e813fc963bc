<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE markables SYSTEM "markables.dtd">
<markables xmlns="www.eml.org/NameSpaces/coref">
<markable id="markable_1" span="word_1" mmax_level="coref" coref_class="set_0" entity_type="person" head_word="word_1"/>
<markable id="markable_2" span="word_3..word_4" mmax_level="coref" coref_class="set_1" entity_type="plant" head_word="word_4"/>
<markable id="markable_3" span="word_6..word_7" mmax_level="coref" coref_class="empty" entity_type="place" head_word="word_7"/>
<markable id="markable_4" span="word_10" mmax_level="coref" coref_class="set_0" entity_type="person" head_word="word_10"/>
<markable id="markable_5" span="word_12" mmax_level="coref" coref_class="set_1" entity_type="plant" head_word="word_12"/>
<markable id="markable_6" span="word_14..word_15" mmax_level="coref" coref_class="set_3" entity_type="person" head_word="word_15"/>
<markable id="markable_7" span="word_14" mmax_level="coref" coref_class="set_0" entity_type="person" head_word="word_14"/>
<markable id="markable_8" span="word_17" mmax_level="coref" coref_class="set_0" entity_type="person" head_word="word_17"/>
<markable id="markable_9" span="word_18..word_19" mmax_level="coref" coref_class="set_4" entity_type="object" head_word="word_19"/>
<markable id="markable_10" span="word_21" mmax_level="coref" coref_class="set_3" entity_type="person" head_word="word_21"/>
<markable id="markable_11" span="word_24" mmax_level="coref" coref_class="set_4" entity_type="object" head_word="word_24"/>
<markable id="markable_12" span="word_27" mmax_level="coref" coref_class="empty" entity_type="person" head_word="word_27"/>
<markable id="markable_13" span="word_30..word_31" mmax_level="coref" coref_class="set_4" entity_type="object" head_word="word_31"/>
<markable id="markable_14" span="word_33" mmax_level="coref" coref_class="set_0" entity_type="person" head_word="word_33"/>
<markable id="markable_15" span="word_35..word_36" mmax_level="coref" coref_class="set_1" entity_type="plant" head_word="word_36"/>
<markable id="markable_16" span="word_39" mmax_level="coref" coref_class="set_4" entity_type="object" head_word="word_39"/>
<markable id="markable_17" span="word_41" mmax_level="coref" coref_class="empty" entity_type="time" head_word="word_41"/>
</markables>
