<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE markables SYSTEM "markables.dtd">
<markables xmlns="www.eml.org/NameSpaces/coref">
<markable id="markable_1" span="word_1..word_3" mmax_level="coref" coref_class="set_0" entity_type="person" head_word="word_3"/>
<markable id="markable_2" span="word_5..word_6" mmax_level="coref" coref_class="set_1" entity_type="object" head_word="word_6"/>
<markable id="markable_3" span="word_8..word_9" mmax_level="coref" coref_class="empty" entity_type="place" head_word="word_9"/>
<markable id="markable_4" span="word_8" mmax_level="coref" coref_class="set_0" entity_type="person" head_word="word_8"/>
<markable id="markable_5" span="word_11..word_12" mmax_level="coref" coref_class="set_1" entity_type="object" head_word="word_12"/>
<markable id="markable_6" span="word_17..word_18" mmax_level="coref" coref_class="set_3" entity_type="person" head_word="word_18"/>
<markable id="markable_7" span="word_17" mmax_level="coref" coref_class="set_0" entity_type="person" head_word="word_17"/>
<markable id="markable_8" span="word_22" mmax_level="coref" coref_class="set_1" entity_type="object" head_word="word_22"/>
<markable id="markable_9" span="word_24" mmax_level="coref" coref_class="set_3" entity_type="person" head_word="word_24"/>
<markable id="markable_10" span="word_26..word_27" mmax_level="coref" coref_class="empty" entity_type="object" head_word="word_27"/>
<markable id="markable_11" span="word_29..word_32" mmax_level="coref" coref_class="set_5" entity_type="person" head_word="word_30"/>
<markable id="markable_12" span="word_32" mmax_level="coref" coref_class="empty" entity_type="place" head_word="word_32"/>
<markable id="markable_13" span="word_35..word_36" mmax_level="coref" coref_class="set_5" entity_type="person" head_word="word_36"/>
<markable id="markable_14" span="word_39..word_41" mmax_level="coref" coref_class="set_0" entity_type="person" head_word="word_41"/>
<markable id="markable_15" span="word_43..word_44" mmax_level="coref" coref_class="empty" entity_type="object" head_word="word_44"/>
<markable id="markable_16" span="word_46" mmax_level="coref" coref_class="set_0" entity_type="person" head_word="word_46"/>
<markable id="markable_17" span="word_48" mmax_level="coref" coref_class="set_0" entity_type="person" head_word="word_48"/>
<markable id="markable_18" span="word_49..word_50" mmax_level="coref" coref_class="empty" entity_type="object" head_word="word_50"/>
<markable id="markable_19" span="word_52..word_55" mmax_level="coref" coref_class="set_3" entity_type="person" head_word="word_55"/>
<markable id="markable_20" span="word_52..word_54" mmax_level="coref" coref_class="set_0" entity_type="person" head_word="word_53"/>
<markable id="markable_21" span="word_58..word_59" mmax_level="coref" coref_class="set_1" entity_type="object" head_word="word_59"/>
</markables>
