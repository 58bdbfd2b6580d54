<?xml version="1.0" encoding="UTF-8"?>
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
 <assessment ident="{{id}}" title="{{title}}">
  <section ident="root_section">
{{#questions}}
   <section ident="{{id}}_{{number}}" title="Question {{number}}">
    <selection_ordering><selection><selection_number>1</selection_number></selection></selection_ordering>
{{#items}}
    <item ident="{{id}}_{{number}}_{{-index}}" title="{{name}}">
     <itemmetadata><qtimetadata>
      <qtimetadatafield><fieldlabel>question_type</fieldlabel><fieldentry>numerical_question</fieldentry></qtimetadatafield>
      <qtimetadatafield><fieldlabel>points_possible</fieldlabel><fieldentry>1</fieldentry></qtimetadatafield>
     </qtimetadata></itemmetadata>
     <presentation>
      <material><mattext texttype="text/html">{{html}}</mattext></material>
      <response_str ident="response1" rcardinality="Single"><render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib></response_str>
     </presentation>
     <resprocessing>
      <outcomes><decvar varname="SCORE" vartype="Decimal" minvalue="0" maxvalue="100"/></outcomes>
      <respcondition continue="No">
       <conditionvar>
        <vargte respident="response1">{{low}}</vargte>
        <varlte respident="response1">{{high}}</varlte>
       </conditionvar>
       <setvar action="Set" varname="SCORE">100</setvar>
      </respcondition>
     </resprocessing>
    </item>
{{/items}}
   </section>
{{/questions}}
  </section>
 </assessment>
</questestinterop>
