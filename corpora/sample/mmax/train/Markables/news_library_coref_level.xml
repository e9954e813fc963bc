<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE markables SYSTEM "markables.dtd">
<markables xmlns="www.eml.org/NameSpaces/coref">
<markable id="markable_1" span="word_1..word_2" mmax_level="coref" coref_class="set_0" entity_type="event" head_word="word_2"/>
<markable id="markable_2" span="word_4..word_8" mmax_level="coref" coref_class="set_1" entity_type="place" head_word="word_5"/>
<markable id="markable_3" span="word_7..word_8" mmax_level="coref" coref_class="empty" entity_type="place" head_word="word_8"/>
<markable id="markable_4" span="word_10" mmax_level="coref" coref_class="empty" entity_type="time" head_word="word_10"/>
<markable id="markable_5" span="word_12..word_13" mmax_level="coref" coref_class="set_4" entity_type="object" head_word="word_13" bridging_antecedent="markable_2"/>
<markable id="markable_6" span="word_16..word_17" mmax_level="coref" coref_class="empty" entity_type="time" head_word="word_17"/>
<markable id="markable_7" span="word_19..word_24" mmax_level="coref" coref_class="set_6" entity_type="person" head_word="word_19"/>
<markable id="markable_8" span="word_26..word_28" mmax_level="coref" coref_class="set_7" entity_type="object" head_word="word_28"/>
<markable id="markable_9" span="word_30..word_31" mmax_level="coref" coref_class="empty" entity_type="place" head_word="word_31"/>
<markable id="markable_10" span="word_30" mmax_level="coref" coref_class="set_6" entity_type="person" head_word="word_30"/>
<markable id="markable_11" span="word_33" mmax_level="coref" coref_class="set_6" entity_type="person" head_word="word_33"/>
<markable id="markable_12" span="word_35" mmax_level="coref" coref_class="set_7" entity_type="object" head_word="word_35"/>
<markable id="markable_13" span="word_37..word_38" mmax_level="coref" coref_class="empty" entity_type="place" head_word="word_38"/>
<markable id="markable_14" span="word_40..word_41" mmax_level="coref" coref_class="set_10" entity_type="organization" head_word="word_41"/>
<markable id="markable_15" span="word_44" mmax_level="coref" coref_class="set_10" entity_type="organization" head_word="word_44"/>
<markable id="markable_16" span="word_47..word_48" mmax_level="coref" coref_class="set_4" entity_type="object" head_word="word_48"/>
<markable id="markable_17" span="word_50" mmax_level="coref" coref_class="set_6" entity_type="person" head_word="word_50"/>
<markable id="markable_18" span="word_53..word_54" mmax_level="coref" coref_class="set_1" entity_type="place" head_word="word_54"/>
<markable id="markable_19" span="word_58" mmax_level="coref" coref_class="empty" entity_type="time" head_word="word_58"/>
<markable id="markable_20" span="word_60..word_61" mmax_level="coref" coref_class="set_0" entity_type="event" head_word="word_61"/>
<markable id="markable_21" span="word_64..word_65" mmax_level="coref" coref_class="empty" entity_type="place" head_word="word_65"/>
</markables>
