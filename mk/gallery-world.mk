# The pictures of the scenes that are built from paths, streams and particles.

WORLD_STILLS := conveyor:56 dust:105 rail:90 rail_hills:120 mining_site:60

.PHONY: gallery-world
gallery: gallery-world
gallery-world: $(PROGRAM)
	for still in $(WORLD_STILLS); do \
	    $(STILL) scenes/$${still%:*}.yaml --frames $${still#*:} --supersample 2 \
	        -o 'docs/images/{name}.png' || exit; done
