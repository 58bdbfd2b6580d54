<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="{{title}}" timestamp="{{started}}" hostname="localhost" tests="{{count}}" failures="{{failures}}" errors="{{errors}}" time="{{time}}">
 <properties/>
{{#tests}}
 <testcase name="{{name}}" classname="{{title}}" time="{{time}}">{{#problem}}<{{problem}} type="{{type}}" message="{{message}}">{{text}}</{{problem}}>{{/problem}}</testcase>
{{/tests}}
 <system-out>{{#tests}}{{#notes}}{{name}}: {{this}}&#10;{{/notes}}{{/tests}}</system-out>
 <system-err/>
</testsuite>
