<?xml version="1.0" encoding="UTF-8"?>
<common_paths>
<basedata_path>Basedata/</basedata_path>
<markable_path>Markables/</markable_path>
<scheme_path>Schemes/</scheme_path>
<style_path>Styles/</style_path>
<customization_path>Customizations/</customization_path>
<views>
<stylesheet>default_style.xsl</stylesheet>
</views>
<annotations>
<level name="coref" schemefile="coref_scheme.xml" customization_file="coref_customization.xml">$_coref_level.xml</level>
<level name="sentence" schemefile="sentence_scheme.xml" customization_file="sentence_customization.xml">$_sentence_level.xml</level>
<level name="constituent" schemefile="constituent_scheme.xml" customization_file="constituent_customization.xml">$_constituent_level.xml</level>
<level name="named_entity" schemefile="named_entity_scheme.xml" customization_file="named_entity_customization.xml">$_named_entity_level.xml</level>
</annotations>
</common_paths>
