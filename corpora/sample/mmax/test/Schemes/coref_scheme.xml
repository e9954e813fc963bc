<?xml version="1.0" encoding="UTF-8"?>
<annotationscheme>
<attribute id="coref_class" name="coref_class" type="markable_set" style="lcurve" color="green" width="2"
  add_to_markableset_text="Add to this entity" remove_from_markableset_text="Remove from this entity"
  adopt_into_markableset_text="Move to this entity" merge_into_markableset_text="Merge the two entities">
  <value id="coref_class_value" name="coref_class"/>
</attribute>
<attribute id="entity_type" name="entity_type" type="freetext">
  <value id="entity_type_value" name="entity_type"/>
</attribute>
<attribute id="head_word" name="head_word" type="freetext">
  <value id="head_word_value" name="head_word"/>
</attribute>
</annotationscheme>
