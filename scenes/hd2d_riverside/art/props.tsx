<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="props" tilewidth="16" tileheight="16" columns="0" tilecount="59" objectalignment="bottom">
 <tile id="0" x="0" y="0" width="64" height="112" type="cliff"><image source="props.png" width="256" height="323"/></tile>
 <tile id="1" x="64" y="0" width="32" height="112" type="depths"><image source="props.png" width="256" height="323"/></tile>
 <tile id="2" x="96" y="0" width="40" height="80" type="bay"><image source="props.png" width="256" height="323"/></tile>
 <tile id="3" x="136" y="0" width="40" height="80" type="bay-glow"><image source="props.png" width="256" height="323"/></tile>
 <tile id="4" x="176" y="0" width="32" height="32" type="waterfall"><animation><frame tileid="4" duration="65"/><frame tileid="5" duration="65"/><frame tileid="6" duration="65"/><frame tileid="7" duration="65"/><frame tileid="8" duration="65"/><frame tileid="9" duration="65"/><frame tileid="10" duration="65"/><frame tileid="11" duration="65"/></animation><image source="props.png" width="256" height="323"/></tile>
 <tile id="5" x="208" y="0" width="32" height="32"><image source="props.png" width="256" height="323"/></tile>
 <tile id="6" x="0" y="112" width="32" height="32"><image source="props.png" width="256" height="323"/></tile>
 <tile id="7" x="32" y="112" width="32" height="32"><image source="props.png" width="256" height="323"/></tile>
 <tile id="8" x="64" y="112" width="32" height="32"><image source="props.png" width="256" height="323"/></tile>
 <tile id="9" x="96" y="112" width="32" height="32"><image source="props.png" width="256" height="323"/></tile>
 <tile id="10" x="128" y="112" width="32" height="32"><image source="props.png" width="256" height="323"/></tile>
 <tile id="11" x="160" y="112" width="32" height="32"><image source="props.png" width="256" height="323"/></tile>
 <tile id="12" x="192" y="112" width="32" height="32" type="masonry"><image source="props.png" width="256" height="323"/></tile>
 <tile id="13" x="224" y="112" width="30" height="30" type="red-roof"><image source="props.png" width="256" height="323"/></tile>
 <tile id="14" x="0" y="144" width="30" height="30" type="blue-roof"><image source="props.png" width="256" height="323"/></tile>
 <tile id="15" x="30" y="144" width="16" height="30" type="door"><image source="props.png" width="256" height="323"/></tile>
 <tile id="16" x="46" y="144" width="16" height="30" type="door-glow"><image source="props.png" width="256" height="323"/></tile>
 <tile id="17" x="62" y="144" width="12" height="12" type="attic"><image source="props.png" width="256" height="323"/></tile>
 <tile id="18" x="74" y="144" width="12" height="12" type="attic-glow"><image source="props.png" width="256" height="323"/></tile>
 <tile id="19" x="86" y="144" width="11" height="39" type="lantern-glow"><image source="props.png" width="256" height="323"/></tile>
 <tile id="20" x="97" y="144" width="16" height="16" type="timber"><image source="props.png" width="256" height="323"/></tile>
 <tile id="21" x="113" y="144" width="16" height="12" type="railing"><image source="props.png" width="256" height="323"/></tile>
 <tile id="22" x="129" y="144" width="12" height="12" type="crate"><image source="props.png" width="256" height="323"/></tile>
 <tile id="23" x="141" y="144" width="3" height="14" type="staves"><image source="props.png" width="256" height="323"/></tile>
 <tile id="24" x="144" y="144" width="12" height="4" type="awning"><image source="props.png" width="256" height="323"/></tile>
 <tile id="25" x="156" y="144" width="11" height="39" type="lantern"><properties><property name="emissive" type="string" value="lantern-glow"/><property name="emissiveStrength" type="float" value="3"/><property name="light" type="color" value="#ffbc78"/><property name="lightHeight" type="float" value="2.05"/><property name="radius" type="float" value="6.5"/><property name="intensity" type="float" value="2.3"/><property name="flicker" type="float" value="0.12"/></properties><image source="props.png" width="256" height="323"/></tile>
 <tile id="26" x="167" y="144" width="16" height="18" type="campfire"><properties><property name="emissive" type="color" value="#ff7020"/><property name="emissiveStrength" type="float" value="0.35"/><property name="light" type="color" value="#ff8838"/><property name="lightHeight" type="float" value="0.7"/><property name="radius" type="float" value="5.5"/><property name="intensity" type="float" value="2.4"/><property name="flicker" type="float" value="0.35"/></properties><animation><frame tileid="26" duration="110"/><frame tileid="27" duration="110"/><frame tileid="28" duration="110"/><frame tileid="29" duration="110"/></animation><image source="props.png" width="256" height="323"/></tile>
 <tile id="27" x="183" y="144" width="16" height="18"><image source="props.png" width="256" height="323"/></tile>
 <tile id="28" x="199" y="144" width="16" height="18"><image source="props.png" width="256" height="323"/></tile>
 <tile id="29" x="215" y="144" width="16" height="18"><image source="props.png" width="256" height="323"/></tile>
 <tile id="30" x="0" y="183" width="64" height="76" type="oak"><image source="props.png" width="256" height="323"/></tile>
 <tile id="31" x="64" y="183" width="64" height="76" type="cherry"><image source="props.png" width="256" height="323"/></tile>
 <tile id="32" x="128" y="183" width="64" height="76" type="maple"><image source="props.png" width="256" height="323"/></tile>
 <tile id="33" x="192" y="183" width="44" height="84" type="pine"><image source="props.png" width="256" height="323"/></tile>
 <tile id="34" x="0" y="267" width="28" height="17" type="bush"><image source="props.png" width="256" height="323"/></tile>
 <tile id="35" x="28" y="267" width="28" height="17" type="azalea"><image source="props.png" width="256" height="323"/></tile>
 <tile id="36" x="56" y="267" width="22" height="13" type="boulder"><image source="props.png" width="256" height="323"/></tile>
 <tile id="37" x="78" y="267" width="14" height="11" type="pumpkin"><image source="props.png" width="256" height="323"/></tile>
 <tile id="38" x="92" y="267" width="16" height="20" type="reeds"><animation><frame tileid="38" duration="300"/><frame tileid="39" duration="300"/><frame tileid="40" duration="300"/><frame tileid="41" duration="300"/></animation><image source="props.png" width="256" height="323"/></tile>
 <tile id="39" x="108" y="267" width="16" height="20"><image source="props.png" width="256" height="323"/></tile>
 <tile id="40" x="124" y="267" width="16" height="20"><image source="props.png" width="256" height="323"/></tile>
 <tile id="41" x="140" y="267" width="16" height="20"><image source="props.png" width="256" height="323"/></tile>
 <tile id="42" x="156" y="267" width="48" height="48" type="shade"><image source="props.png" width="256" height="323"/></tile>
 <tile id="43" x="204" y="267" width="16" height="8" type="tuft-2"><animation><frame tileid="43" duration="300"/><frame tileid="44" duration="300"/><frame tileid="45" duration="300"/><frame tileid="46" duration="300"/></animation><image source="props.png" width="256" height="323"/></tile>
 <tile id="44" x="220" y="267" width="16" height="8"><image source="props.png" width="256" height="323"/></tile>
 <tile id="45" x="236" y="267" width="16" height="8"><image source="props.png" width="256" height="323"/></tile>
 <tile id="46" x="0" y="315" width="16" height="8"><image source="props.png" width="256" height="323"/></tile>
 <tile id="47" x="16" y="315" width="16" height="8" type="tuft-3"><animation><frame tileid="47" duration="300"/><frame tileid="48" duration="300"/><frame tileid="49" duration="300"/><frame tileid="50" duration="300"/></animation><image source="props.png" width="256" height="323"/></tile>
 <tile id="48" x="32" y="315" width="16" height="8"><image source="props.png" width="256" height="323"/></tile>
 <tile id="49" x="48" y="315" width="16" height="8"><image source="props.png" width="256" height="323"/></tile>
 <tile id="50" x="64" y="315" width="16" height="8"><image source="props.png" width="256" height="323"/></tile>
 <tile id="51" x="80" y="315" width="16" height="8" type="tuft-1"><animation><frame tileid="51" duration="300"/><frame tileid="52" duration="300"/><frame tileid="53" duration="300"/><frame tileid="54" duration="300"/></animation><image source="props.png" width="256" height="323"/></tile>
 <tile id="52" x="96" y="315" width="16" height="8"><image source="props.png" width="256" height="323"/></tile>
 <tile id="53" x="112" y="315" width="16" height="8"><image source="props.png" width="256" height="323"/></tile>
 <tile id="54" x="128" y="315" width="16" height="8"><image source="props.png" width="256" height="323"/></tile>
 <tile id="55" x="144" y="315" width="16" height="8" type="tuft-0"><animation><frame tileid="55" duration="300"/><frame tileid="56" duration="300"/><frame tileid="57" duration="300"/><frame tileid="58" duration="300"/></animation><image source="props.png" width="256" height="323"/></tile>
 <tile id="56" x="160" y="315" width="16" height="8"><image source="props.png" width="256" height="323"/></tile>
 <tile id="57" x="176" y="315" width="16" height="8"><image source="props.png" width="256" height="323"/></tile>
 <tile id="58" x="192" y="315" width="16" height="8"><image source="props.png" width="256" height="323"/></tile>
</tileset>
