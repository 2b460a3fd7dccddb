<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="ground" tilewidth="16" tileheight="16" columns="16" tilecount="144">
 <image source="ground.png" width="256" height="144"/>
 <tile id="0" type="step-6"><properties><property name="height" type="float" value="1.8"/><property name="side" type="string" value="masonry"/></properties></tile>
 <tile id="1" type="grass-3"></tile>
 <tile id="2" type="grass-4"></tile>
 <tile id="3" type="grass-2"></tile>
 <tile id="4" type="grass-1"></tile>
 <tile id="5" type="grass-0"></tile>
 <tile id="6" type="step-5"><properties><property name="height" type="float" value="1.5"/><property name="side" type="string" value="masonry"/></properties></tile>
 <tile id="7" type="grass-5"></tile>
 <tile id="8" type="step-4"><properties><property name="height" type="float" value="1.2"/><property name="side" type="string" value="masonry"/></properties></tile>
 <tile id="9" type="step-3"><properties><property name="height" type="float" value="0.9"/><property name="side" type="string" value="masonry"/></properties></tile>
 <tile id="10" type="step-2"><properties><property name="height" type="float" value="0.6"/><property name="side" type="string" value="masonry"/></properties></tile>
 <tile id="11" type="step-1"><properties><property name="height" type="float" value="0.3"/><property name="side" type="string" value="masonry"/></properties></tile>
 <tile id="12" type="cobbles-0"></tile>
 <tile id="13" type="cobbles-1"></tile>
 <tile id="14" type="cobbles-3"></tile>
 <tile id="15" type="cobbles-2"></tile>
 <tile id="16" type="furrows"></tile>
 <tile id="17" type="paving-2"><properties><property name="side" type="string" value="masonry"/></properties></tile>
 <tile id="18" type="paving-3"><properties><property name="side" type="string" value="masonry"/></properties></tile>
 <tile id="19" type="paving-0"><properties><property name="side" type="string" value="masonry"/></properties></tile>
 <tile id="20" type="paving-1"><properties><property name="side" type="string" value="masonry"/></properties></tile>
 <tile id="21" type="river-3"><animation><frame tileid="21" duration="130"/><frame tileid="22" duration="130"/><frame tileid="23" duration="130"/><frame tileid="24" duration="130"/><frame tileid="25" duration="130"/><frame tileid="26" duration="130"/><frame tileid="27" duration="130"/><frame tileid="28" duration="130"/></animation></tile>
 <tile id="29" type="river-2"><animation><frame tileid="29" duration="130"/><frame tileid="30" duration="130"/><frame tileid="31" duration="130"/><frame tileid="32" duration="130"/><frame tileid="33" duration="130"/><frame tileid="34" duration="130"/><frame tileid="35" duration="130"/><frame tileid="36" duration="130"/></animation></tile>
 <tile id="37" type="river-0"><animation><frame tileid="37" duration="130"/><frame tileid="38" duration="130"/><frame tileid="39" duration="130"/><frame tileid="40" duration="130"/><frame tileid="41" duration="130"/><frame tileid="42" duration="130"/><frame tileid="43" duration="130"/><frame tileid="44" duration="130"/></animation></tile>
 <tile id="45" type="river-1"><animation><frame tileid="45" duration="130"/><frame tileid="46" duration="130"/><frame tileid="47" duration="130"/><frame tileid="48" duration="130"/><frame tileid="49" duration="130"/><frame tileid="50" duration="130"/><frame tileid="51" duration="130"/><frame tileid="52" duration="130"/></animation></tile>
 <tile id="53" type="shallows-8"><animation><frame tileid="53" duration="130"/><frame tileid="54" duration="130"/><frame tileid="55" duration="130"/><frame tileid="56" duration="130"/><frame tileid="57" duration="130"/><frame tileid="58" duration="130"/><frame tileid="59" duration="130"/><frame tileid="60" duration="130"/></animation></tile>
 <tile id="61" type="shallows-2"><animation><frame tileid="61" duration="130"/><frame tileid="62" duration="130"/><frame tileid="63" duration="130"/><frame tileid="64" duration="130"/><frame tileid="65" duration="130"/><frame tileid="66" duration="130"/><frame tileid="67" duration="130"/><frame tileid="68" duration="130"/></animation></tile>
 <tile id="69" type="shallows-9"><animation><frame tileid="69" duration="130"/><frame tileid="70" duration="130"/><frame tileid="71" duration="130"/><frame tileid="72" duration="130"/><frame tileid="73" duration="130"/><frame tileid="74" duration="130"/><frame tileid="75" duration="130"/><frame tileid="76" duration="130"/></animation></tile>
 <tile id="77" type="shallows-6"><animation><frame tileid="77" duration="130"/><frame tileid="78" duration="130"/><frame tileid="79" duration="130"/><frame tileid="80" duration="130"/><frame tileid="81" duration="130"/><frame tileid="82" duration="130"/><frame tileid="83" duration="130"/><frame tileid="84" duration="130"/></animation></tile>
 <tile id="85" type="verge-9"></tile>
 <tile id="86" type="verge-1"></tile>
 <tile id="87" type="verge-3"></tile>
 <tile id="88" type="verge-12"></tile>
 <tile id="89" type="verge-6"></tile>
 <tile id="90" type="verge-8"></tile>
 <tile id="91" type="verge-2"></tile>
 <tile id="92" type="churn"><animation><frame tileid="92" duration="130"/><frame tileid="93" duration="130"/><frame tileid="94" duration="130"/><frame tileid="95" duration="130"/><frame tileid="96" duration="130"/><frame tileid="97" duration="130"/><frame tileid="98" duration="130"/><frame tileid="99" duration="130"/></animation></tile>
 <tile id="100" type="shallows-3"><animation><frame tileid="100" duration="130"/><frame tileid="101" duration="130"/><frame tileid="102" duration="130"/><frame tileid="103" duration="130"/><frame tileid="104" duration="130"/><frame tileid="105" duration="130"/><frame tileid="106" duration="130"/><frame tileid="107" duration="130"/></animation></tile>
 <tile id="108" type="shallows-12"><animation><frame tileid="108" duration="130"/><frame tileid="109" duration="130"/><frame tileid="110" duration="130"/><frame tileid="111" duration="130"/><frame tileid="112" duration="130"/><frame tileid="113" duration="130"/><frame tileid="114" duration="130"/><frame tileid="115" duration="130"/></animation></tile>
 <tile id="116" type="verge-4"></tile>
 <tile id="117" type="verge-5"></tile>
 <tile id="118" type="blossoms-2"></tile>
 <tile id="119" type="blossoms-3"></tile>
 <tile id="120" type="blossoms-0"></tile>
 <tile id="121" type="blossoms-1"></tile>
 <tile id="122" type="lilies"></tile>
 <tile id="123" type="bridge-0"><properties><property name="height" type="float" value="0.2"/><property name="riseEast" type="float" value="0.4"/></properties></tile>
 <tile id="124" type="bridge-1"><properties><property name="height" type="float" value="0.55"/><property name="riseEast" type="float" value="0.3"/></properties></tile>
 <tile id="125" type="bridge-2"><properties><property name="height" type="float" value="0.775"/><property name="riseEast" type="float" value="0.15"/></properties></tile>
 <tile id="126" type="bridge-3"><properties><property name="height" type="float" value="0.85"/><property name="riseEast" type="float" value="0"/></properties></tile>
 <tile id="127" type="bridge-4"><properties><property name="height" type="float" value="0.775"/><property name="riseEast" type="float" value="-0.15"/></properties></tile>
 <tile id="128" type="bridge-5"><properties><property name="height" type="float" value="0.55"/><property name="riseEast" type="float" value="-0.3"/></properties></tile>
 <tile id="129" type="bridge-6"><properties><property name="height" type="float" value="0.2"/><property name="riseEast" type="float" value="-0.4"/></properties></tile>
 <tile id="130" type="jetty"><properties><property name="height" type="float" value="-0.15"/></properties></tile>
</tileset>
