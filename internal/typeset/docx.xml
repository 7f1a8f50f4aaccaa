{{define "[Content_Types].xml" -}}
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
  <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
  <Default Extension="xml" ContentType="application/xml"/>
  <Default Extension="odttf" ContentType="application/vnd.openxmlformats-officedocument.obfuscatedFont"/>
  <Override PartName="/docProps/core.xml" ContentType="application/vnd.openxmlformats-package.core-properties+xml"/>
  <Override PartName="/word/document.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/>
  <Override PartName="/word/styles.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.styles+xml"/>
  <Override PartName="/word/numbering.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.numbering+xml"/>
  <Override PartName="/word/settings.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.settings+xml"/>
  <Override PartName="/word/fontTable.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.fontTable+xml"/>
</Types>
{{end}}

{{define "_rels/.rels" -}}
<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
  <Relationship Id="document" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/>
  <Relationship Id="core" Type="http://schemas.openxmlformats.org/package/2006/relationships/metadata/core-properties" Target="docProps/core.xml"/>
</Relationships>
{{end}}

{{define "docProps/core.xml" -}}
<cp:coreProperties xmlns:cp="http://schemas.openxmlformats.org/package/2006/metadata/core-properties" xmlns:dc="http://purl.org/dc/elements/1.1/">
  <dc:title>{{xml .Title}}</dc:title>
  <dc:creator>{{xml .Author}}</dc:creator>
</cp:coreProperties>
{{end}}

{{define "word/document.xml" -}}
<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">
<w:body>
{{- range .Paragraphs}}
<w:p><w:pPr><w:pStyle w:val="{{.Style}}"/>
  {{- if .KeepWithNext}}<w:keepNext/>{{end}}
  {{- with .Above}}<w:spacing w:before="{{twips .}}"/>{{end -}}
  </w:pPr>
  {{- range .Runs}}
    {{- with .Link}}<w:hyperlink r:id="{{.}}">{{end -}}
    <w:r><w:rPr>{{if .Bold}}<w:b/>{{end}}{{if .Marked}}<w:shd w:val="clear" w:color="auto" w:fill="{{$.Highlight}}"/>{{end}}</w:rPr>
    {{- ""}}<w:t xml:space="preserve">{{xml .Text}}</w:t></w:r>
    {{- if .Link}}</w:hyperlink>{{end}}
  {{- end}}
  {{- with .Aside}}<w:r><w:rPr><w:b w:val="0"/><w:color w:val="{{$.Grey}}"/></w:rPr><w:tab/><w:t>{{xml .}}</w:t></w:r>{{end -}}
</w:p>
{{- end}}
<w:sectPr>
  <w:pgSz w:w="{{twips .Width}}" w:h="{{twips .Height}}"/>
  <w:pgMar w:top="{{twips .Top}}" w:right="{{twips .Side}}" w:bottom="{{twips .Top}}" w:left="{{twips .Side}}" w:header="0" w:footer="0" w:gutter="0"/>
</w:sectPr>
</w:body>
</w:document>
{{end}}

{{define "word/_rels/document.xml.rels" -}}
<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
  <Relationship Id="styles" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/styles" Target="styles.xml"/>
  <Relationship Id="numbering" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/numbering" Target="numbering.xml"/>
  <Relationship Id="settings" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/settings" Target="settings.xml"/>
  <Relationship Id="fonts" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/fontTable" Target="fontTable.xml"/>
  {{- range $i, $link := .Links}}
  <Relationship Id="link{{$i}}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/hyperlink" Target="{{xml $link}}" TargetMode="External"/>
  {{- end}}
</Relationships>
{{end}}

{{define "word/styles.xml" -}}
<w:styles xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
  <w:docDefaults><w:rPrDefault><w:rPr>
    <w:rFonts w:ascii="{{.Font}}" w:hAnsi="{{.Font}}" w:cs="{{.Font}}"/>
    {{with .Language}}<w:lang w:val="{{xml .}}"/>{{end}}
  </w:rPr></w:rPrDefault></w:docDefaults>
  <w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/></w:style>
  {{- range .Styles}}
  <w:style w:type="paragraph" w:styleId="{{.ID}}">
    <w:name w:val="{{.Name}}"/><w:basedOn w:val="Normal"/><w:qFormat/>
    <w:pPr>
      <w:keepLines/>
      {{if .Bulleted}}<w:numPr><w:numId w:val="1"/></w:numPr>{{end}}
      {{if .Ruled}}<w:pBdr><w:bottom w:val="single" w:sz="4" w:space="1" w:color="{{$.Rule}}"/></w:pBdr>{{end}}
      {{if .Tabbed}}<w:tabs><w:tab w:val="right" w:pos="{{twips $.TextWidth}}"/></w:tabs>{{end}}
      <w:spacing w:before="{{twips .Above}}" w:after="0" w:line="{{twips .Leading}}" w:lineRule="exact"/>
      {{if .Centred}}<w:jc w:val="center"/>{{end}}
      {{if .Ruled}}<w:outlineLvl w:val="0"/>{{end}}
    </w:pPr>
    <w:rPr>{{if .Bold}}<w:b/>{{end}}<w:color w:val="{{.Colour}}"/><w:sz w:val="{{halves .Size}}"/></w:rPr>
  </w:style>
  {{- end}}
</w:styles>
{{end}}

{{define "word/numbering.xml" -}}
<w:numbering xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
  <w:abstractNum w:abstractNumId="0">
    <w:lvl w:ilvl="0">
      <w:start w:val="1"/><w:numFmt w:val="bullet"/><w:pStyle w:val="ListBullet"/><w:lvlText w:val="•"/><w:lvlJc w:val="left"/>
      <w:pPr><w:ind w:left="{{twips .Indent}}" w:hanging="{{twips .Indent}}"/></w:pPr>
      <w:rPr><w:rFonts w:ascii="{{.Font}}" w:hAnsi="{{.Font}}"/><w:color w:val="{{.Grey}}"/></w:rPr>
    </w:lvl>
  </w:abstractNum>
  <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
</w:numbering>
{{end}}

{{define "word/settings.xml" -}}
<w:settings xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
  <w:embedTrueTypeFonts/>
  <w:compat><w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>
</w:settings>
{{end}}

{{define "word/fontTable.xml" -}}
<w:fonts xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">
  <w:font w:name="{{.Font}}">
    <w:embedRegular r:id="regular" w:fontKey="{{printf "{%s}" .FontKey}}"/>
    <w:embedBold r:id="bold" w:fontKey="{{printf "{%s}" .FontKey}}"/>
  </w:font>
</w:fonts>
{{end}}

{{define "word/_rels/fontTable.xml.rels" -}}
<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
  <Relationship Id="regular" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/font" Target="fonts/font1.odttf"/>
  <Relationship Id="bold" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/font" Target="fonts/font2.odttf"/>
</Relationships>
{{end}}
