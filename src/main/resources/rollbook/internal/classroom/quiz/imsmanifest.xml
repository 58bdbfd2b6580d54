<?xml version="1.0" encoding="UTF-8"?>
<manifest xmlns="http://www.imsglobal.org/xsd/imscp_v1p1" identifier="{{id}}_m">
 <organizations/>
 <resources>
  <resource identifier="{{id}}" type="imsqti_xmlv1p2" href="quiz.xml"><file href="quiz.xml"/></resource>
 </resources>
</manifest>
