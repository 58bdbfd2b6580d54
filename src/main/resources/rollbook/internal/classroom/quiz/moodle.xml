<?xml version="1.0" encoding="UTF-8"?>
<quiz>
{{#questions}}
 <question type="category"><category><text>{{category}}{{number}}</text></category></question>
{{#items}}
 <question type="{{type}}">
  <name><text>{{name}}</text></name>
  <questiontext format="html"><text>{{html}}</text></questiontext>
  <defaultgrade>{{points}}</defaultgrade>
{{#isNumber}}
  <answer fraction="100"><text>{{centre}}</text><tolerance>{{tolerance}}</tolerance></answer>
{{/isNumber}}
{{#isChoice}}
  <single>true</single>
  <shuffleanswers>false</shuffleanswers>
  <answernumbering>ABCD</answernumbering>
{{/isChoice}}
{{#isEssay}}
  <responseformat>editor</responseformat>
{{/isEssay}}
{{#options}}
  <answer fraction="{{#right}}10{{/right}}0"{{#isChoice}} format="html"{{/isChoice}}><text>{{text}}</text></answer>
{{/options}}
 </question>
{{/items}}
{{/questions}}
</quiz>
