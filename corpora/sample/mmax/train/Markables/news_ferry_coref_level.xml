<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE markables SYSTEM "markables.dtd">
<markables xmlns="www.eml.org/NameSpaces/coref">
<markable id="markable_1" span="word_1..word_5" mmax_level="coref" coref_class="set_0" entity_type="organization" head_word="word_2"/>
<markable id="markable_2" span="word_4..word_5" mmax_level="coref" coref_class="empty" entity_type="place" head_word="word_5"/>
<markable id="markable_3" span="word_7..word_9" mmax_level="coref" coref_class="set_2" entity_type="object" head_word="word_9"/>
<markable id="markable_4" span="word_11" mmax_level="coref" coref_class="empty" entity_type="time" head_word="word_11"/>
<markable id="markable_5" span="word_13..word_14" mmax_level="coref" coref_class="set_2" entity_type="object" head_word="word_14"/>
<markable id="markable_6" span="word_17" mmax_level="coref" coref_class="empty" entity_type="person" head_word="word_17"/>
<markable id="markable_7" span="word_19..word_20" mmax_level="coref" coref_class="set_5" entity_type="place" head_word="word_20"/>
<markable id="markable_8" span="word_22" mmax_level="coref" coref_class="set_2" entity_type="object" head_word="word_22"/>
<markable id="markable_9" span="word_24..word_30" mmax_level="coref" coref_class="empty" entity_type="object" head_word="word_26"/>
<markable id="markable_10" span="word_30" mmax_level="coref" coref_class="empty" entity_type="time" head_word="word_30"/>
<markable id="markable_11" span="word_32..word_37" mmax_level="coref" coref_class="set_8" entity_type="person" head_word="word_32"/>
<markable id="markable_12" span="word_40..word_41" mmax_level="coref" coref_class="set_0" entity_type="organization" head_word="word_41"/>
<markable id="markable_13" span="word_44..word_46" mmax_level="coref" coref_class="empty" entity_type="abstract" head_word="word_46"/>
<markable id="markable_14" span="word_48" mmax_level="coref" coref_class="set_8" entity_type="person" head_word="word_48"/>
<markable id="markable_15" span="word_50..word_51" mmax_level="coref" coref_class="set_10" entity_type="person" head_word="word_51"/>
<markable id="markable_16" span="word_53..word_54" mmax_level="coref" coref_class="empty" entity_type="abstract" head_word="word_54"/>
<markable id="markable_17" span="word_53" mmax_level="coref" coref_class="set_10" entity_type="person" head_word="word_53"/>
<markable id="markable_18" span="word_56" mmax_level="coref" coref_class="set_10" entity_type="person" head_word="word_56"/>
<markable id="markable_19" span="word_60..word_61" mmax_level="coref" coref_class="empty" entity_type="time" head_word="word_61"/>
<markable id="markable_20" span="word_63" mmax_level="coref" coref_class="set_8" entity_type="person" head_word="word_63"/>
<markable id="markable_21" span="word_66..word_67" mmax_level="coref" coref_class="set_2" entity_type="object" head_word="word_67"/>
<markable id="markable_22" span="word_69..word_70" mmax_level="coref" coref_class="set_5" entity_type="place" head_word="word_70"/>
<markable id="markable_23" span="word_72" mmax_level="coref" coref_class="empty" entity_type="time" head_word="word_72"/>
</markables>
