<?xml version="1.0" encoding="UTF-8"?>
<annotationscheme>
<attribute id="label" name="label" type="freetext">
  <value id="label_value" name="label"/>
</attribute>
</annotationscheme>
