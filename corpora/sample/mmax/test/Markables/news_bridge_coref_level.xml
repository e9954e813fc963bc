<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE markables SYSTEM "markables.dtd">
<markables xmlns="www.eml.org/NameSpaces/coref">
<markable id="markable_1" span="word_1..word_2" mmax_level="coref" coref_class="set_0" entity_type="organization" head_word="word_2"/>
<markable id="markable_2" span="word_4..word_8" mmax_level="coref" coref_class="set_1" entity_type="place" head_word="word_5"/>
<markable id="markable_3" span="word_7..word_8" mmax_level="coref" coref_class="empty" entity_type="place" head_word="word_8"/>
<markable id="markable_4" span="word_10" mmax_level="coref" coref_class="empty" entity_type="time" head_word="word_10"/>
<markable id="markable_5" span="word_12" mmax_level="coref" coref_class="set_4" entity_type="person" head_word="word_12"/>
<markable id="markable_6" span="word_15..word_16" mmax_level="coref" coref_class="set_5" entity_type="object" head_word="word_16"/>
<markable id="markable_7" span="word_18" mmax_level="coref" coref_class="set_1" entity_type="place" head_word="word_18"/>
<markable id="markable_8" span="word_20" mmax_level="coref" coref_class="set_4" entity_type="person" head_word="word_20"/>
<markable id="markable_9" span="word_23..word_24" mmax_level="coref" coref_class="set_5" entity_type="object" head_word="word_24"/>
<markable id="markable_10" span="word_28..word_33" mmax_level="coref" coref_class="set_6" entity_type="person" head_word="word_28"/>
<markable id="markable_11" span="word_35..word_36" mmax_level="coref" coref_class="set_1" entity_type="place" head_word="word_36"/>
<markable id="markable_12" span="word_38..word_39" mmax_level="coref" coref_class="empty" entity_type="person" head_word="word_39"/>
<markable id="markable_13" span="word_38" mmax_level="coref" coref_class="set_6" entity_type="person" head_word="word_38"/>
<markable id="markable_14" span="word_41" mmax_level="coref" coref_class="set_6" entity_type="person" head_word="word_41"/>
<markable id="markable_15" span="word_44..word_45" mmax_level="coref" coref_class="set_8" entity_type="object" head_word="word_45"/>
<markable id="markable_16" span="word_48..word_49" mmax_level="coref" coref_class="set_9" entity_type="place" head_word="word_49"/>
<markable id="markable_17" span="word_51" mmax_level="coref" coref_class="empty" entity_type="time" head_word="word_51"/>
<markable id="markable_18" span="word_53..word_54" mmax_level="coref" coref_class="set_0" entity_type="organization" head_word="word_54"/>
<markable id="markable_19" span="word_58..word_59" mmax_level="coref" coref_class="set_8" entity_type="object" head_word="word_59"/>
<markable id="markable_20" span="word_61" mmax_level="coref" coref_class="set_6" entity_type="person" head_word="word_61"/>
<markable id="markable_21" span="word_63" mmax_level="coref" coref_class="empty" entity_type="person" head_word="word_63"/>
<markable id="markable_22" span="word_66..word_67" mmax_level="coref" coref_class="set_9" entity_type="place" head_word="word_67"/>
</markables>
