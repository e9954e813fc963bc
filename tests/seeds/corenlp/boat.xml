<root><document><sentences><sentence><tokens>
<token><word>Ada</word><POS>NNP</POS><NER>PERSON</NER><Speaker>PER1</Speaker></token><token><word>rows</word><lemma>row</lemma></token>
</tokens><parse>(ROOT (S (NP (NNP Ada)) (VP (VBZ rows))))</parse>
<dependencies><dep type="root"><governor idx="0"/><dependent idx="2"/></dep><dep type="nsubj"><governor idx="2"/><dependent idx="1"/></dep></dependencies>
<dependencies><dep type="nsubj"><governor idx="2"/><dependent idx="1"/></dep></dependencies>
</sentence></sentences><coreference><coreference>
<mention representative="true"><sentence>1</sentence><start>1</start><end>2</end><head>1</head></mention>
</coreference></coreference></document></root>
