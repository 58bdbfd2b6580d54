<?xml version="1.0" encoding="UTF-8"?>
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
 <assessment ident="{{id}}" title="{{title}}">
  <section ident="root_section">
{{#questions}}
   <section ident="{{id}}_{{number}}" title="Question {{number}}">
    <selection_ordering><selection>
     <selection_number>1</selection_number>
     <selection_extension><points_per_item>{{points}}</points_per_item></selection_extension>
    </selection></selection_ordering>
{{#items}}
    <item ident="{{id}}_{{number}}_{{-index}}" title="{{name}}">
     <itemmetadata><qtimetadata>
      <qtimetadatafield><fieldlabel>question_type</fieldlabel><fieldentry>{{type}}</fieldentry></qtimetadatafield>
      <qtimetadatafield><fieldlabel>points_possible</fieldlabel><fieldentry>{{points}}</fieldentry></qtimetadatafield>
     </qtimetadata></itemmetadata>
     <presentation>
      <material><mattext texttype="text/html">{{html}}</mattext></material>
{{#isChoice}}
      <response_lid ident="response1" rcardinality="Single"><render_choice>
{{#options}}
       <response_label ident="choice{{-index}}"><material><mattext texttype="text/html">{{text}}</mattext></material></response_label>
{{/options}}
      </render_choice></response_lid>
{{/isChoice}}
{{^isChoice}}
      <response_str ident="response1" rcardinality="Single"><render_fib{{#isNumber}} fibtype="Decimal"{{/isNumber}}><response_label ident="answer1"/></render_fib></response_str>
{{/isChoice}}
     </presentation>
     <resprocessing>
      <outcomes><decvar varname="SCORE" vartype="Decimal" minvalue="0" maxvalue="100"/></outcomes>
      <respcondition continue="No">
       <conditionvar>
{{#isNumber}}
        <vargte respident="response1">{{low}}</vargte>
        <varlte respident="response1">{{high}}</varlte>
{{/isNumber}}
{{#isEssay}}
        <other/>
{{/isEssay}}
{{#accepted}}
        <varequal respident="response1">{{this}}</varequal>
{{/accepted}}
       </conditionvar>
{{^isEssay}}
       <setvar action="Set" varname="SCORE">100</setvar>
{{/isEssay}}
      </respcondition>
     </resprocessing>
    </item>
{{/items}}
   </section>
{{/questions}}
  </section>
 </assessment>
</questestinterop>
