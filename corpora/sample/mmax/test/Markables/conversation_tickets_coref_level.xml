<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE markables SYSTEM "markables.dtd">
<markables xmlns="www.eml.org/NameSpaces/coref">
<markable id="markable_1" span="word_2" mmax_level="coref" coref_class="set_0" entity_type="person" head_word="word_2"/>
<markable id="markable_2" span="word_4..word_5" mmax_level="coref" coref_class="set_1" entity_type="object" head_word="word_5"/>
<markable id="markable_3" span="word_7" mmax_level="coref" coref_class="set_0" entity_type="person" head_word="word_7"/>
<markable id="markable_4" span="word_9" mmax_level="coref" coref_class="set_1" entity_type="object" head_word="word_9"/>
<markable id="markable_5" span="word_11..word_12" mmax_level="coref" coref_class="set_2" entity_type="object" head_word="word_12"/>
<markable id="markable_6" span="word_14..word_15" mmax_level="coref" coref_class="set_3" entity_type="person" head_word="word_15"/>
<markable id="markable_7" span="word_14" mmax_level="coref" coref_class="set_4" entity_type="person" head_word="word_14"/>
<markable id="markable_8" span="word_19..word_20" mmax_level="coref" coref_class="set_1" entity_type="object" head_word="word_20"/>
<markable id="markable_9" span="word_22" mmax_level="coref" coref_class="set_3" entity_type="person" head_word="word_22"/>
<markable id="markable_10" span="word_25..word_26" mmax_level="coref" coref_class="set_2" entity_type="object" head_word="word_26"/>
<markable id="markable_11" span="word_28" mmax_level="coref" coref_class="set_2" entity_type="object" head_word="word_28"/>
<markable id="markable_12" span="word_33" mmax_level="coref" coref_class="set_4" entity_type="person" head_word="word_33"/>
<markable id="markable_13" span="word_36" mmax_level="coref" coref_class="set_3" entity_type="person" head_word="word_36"/>
</markables>
