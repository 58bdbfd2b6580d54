<?xml version="1.0" encoding="UTF-8"?>
<quiz>
{{#questions}}
 <question type="category"><category><text>{{category}}</text></category></question>
{{#items}}
 <question type="numerical">
  <name><text>{{name}}</text></name>
  <questiontext format="html"><text>{{html}}</text></questiontext>
  <defaultgrade>1</defaultgrade>
  <answer fraction="100"><text>{{centre}}</text><tolerance>{{tolerance}}</tolerance></answer>
 </question>
{{/items}}
{{/questions}}
</quiz>
