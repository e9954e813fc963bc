<?xml version="1.0" encoding="UTF-8"?>
<!-- Shows a sentence a line, with each mention in square brackets. -->
<xsl:stylesheet version="1.0"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:mmax="org.eml.MMAX2.discourse.MMAX2DiscourseLoader"
    xmlns:coref="www.eml.org/NameSpaces/coref"
    xmlns:sentence="www.eml.org/NameSpaces/sentence">
  <xsl:output method="text" omit-xml-declaration="yes"/>
  <xsl:strip-space elements="*"/>

  <xsl:template match="word">
    <xsl:value-of select="mmax:registerDiscourseElement(@id)"/>
    <xsl:apply-templates select="mmax:getStartedMarkables(@id)" mode="start"/>
    <xsl:value-of select="mmax:setDiscourseElementStart()"/>
    <xsl:value-of select="."/>
    <xsl:value-of select="mmax:setDiscourseElementEnd()"/>
    <xsl:apply-templates select="mmax:getEndedMarkables(@id)" mode="end"/>
    <xsl:text> </xsl:text>
  </xsl:template>

  <xsl:template match="coref:markable" mode="start">
    <xsl:value-of select="mmax:addLeftMarkableHandle(@mmax_level, @id, '[')"/>
  </xsl:template>

  <xsl:template match="coref:markable" mode="end">
    <xsl:value-of select="mmax:addRightMarkableHandle(@mmax_level, @id, ']')"/>
  </xsl:template>

  <xsl:template match="sentence:markable" mode="end">
    <xsl:text>&#10;</xsl:text>
  </xsl:template>
</xsl:stylesheet>
