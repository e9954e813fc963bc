<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE markables SYSTEM "markables.dtd">
<markables xmlns="www.eml.org/NameSpaces/coref">
<markable id="markable_1" span="word_1" mmax_level="coref" coref_class="set_0" entity_type="person" head_word="word_1"/>
<markable id="markable_2" span="word_3..word_4" mmax_level="coref" coref_class="set_1" entity_type="object" head_word="word_4"/>
<markable id="markable_3" span="word_6..word_7" mmax_level="coref" coref_class="empty" entity_type="object" head_word="word_7"/>
<markable id="markable_4" span="word_9" mmax_level="coref" coref_class="set_1" entity_type="object" head_word="word_9"/>
<markable id="markable_5" span="word_13..word_14" mmax_level="coref" coref_class="set_3" entity_type="person" head_word="word_14"/>
<markable id="markable_6" span="word_13" mmax_level="coref" coref_class="set_0" entity_type="person" head_word="word_13"/>
<markable id="markable_7" span="word_16..word_18" mmax_level="coref" coref_class="set_3" entity_type="person" head_word="word_18"/>
<markable id="markable_8" span="word_21" mmax_level="coref" coref_class="set_1" entity_type="object" head_word="word_21"/>
<markable id="markable_9" span="word_23..word_24" mmax_level="coref" coref_class="set_4" entity_type="place" head_word="word_24"/>
<markable id="markable_10" span="word_26" mmax_level="coref" coref_class="set_0" entity_type="person" head_word="word_26"/>
<markable id="markable_11" span="word_28..word_29" mmax_level="coref" coref_class="set_1" entity_type="object" head_word="word_29"/>
<markable id="markable_12" span="word_31..word_32" mmax_level="coref" coref_class="set_5" entity_type="person" head_word="word_32"/>
<markable id="markable_13" span="word_31" mmax_level="coref" coref_class="set_0" entity_type="person" head_word="word_31"/>
<markable id="markable_14" span="word_34" mmax_level="coref" coref_class="set_5" entity_type="person" head_word="word_34"/>
<markable id="markable_15" span="word_36..word_37" mmax_level="coref" coref_class="empty" entity_type="object" head_word="word_37" bridging_antecedent="markable_2"/>
<markable id="markable_16" span="word_40..word_41" mmax_level="coref" coref_class="empty" entity_type="object" head_word="word_41" bridging_antecedent="markable_2"/>
<markable id="markable_17" span="word_44" mmax_level="coref" coref_class="set_8" entity_type="person" head_word="word_44" split_antecedent="markable_1;markable_12"/>
<markable id="markable_18" span="word_47..word_48" mmax_level="coref" coref_class="set_4" entity_type="place" head_word="word_48"/>
<markable id="markable_19" span="word_50..word_51" mmax_level="coref" coref_class="empty" entity_type="animal" head_word="word_51"/>
<markable id="markable_20" span="word_50" mmax_level="coref" coref_class="set_8" entity_type="person" head_word="word_50"/>
<markable id="markable_21" span="word_53" mmax_level="coref" coref_class="set_8" entity_type="person" head_word="word_53"/>
<markable id="markable_22" span="word_55..word_56" mmax_level="coref" coref_class="empty" entity_type="place" head_word="word_56"/>
</markables>
