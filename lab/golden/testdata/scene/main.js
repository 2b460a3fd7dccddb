$.re2dWorld.load("map.re2dmap");
