# What is made from the tables and from the scenes: docs and the demo.

GENERATE := $(BUILD)/generate
DEMO_SCENES := heat_haze spheres_shaded clouds fog_walk

.PHONY: setup demo docs docs-check gallery gallery-stills

setup:
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) $(RUN_PACKAGES)

demo: setup
	@$(SUBMAKE) all
	$(PROGRAM) render $(DEMO_SCENES:%=scenes/%.yaml) --frames 0:60 -o demo
	@echo "Open demo/*/00000.png. '$(PROGRAM) scenes' lists more scenes."

$(GENERATE): $(wildcard tools/generate/*.[ch]) $(ARCHIVE)
	@$(CC) $(LANGUAGE) $(WARNINGS) $(WERROR) $(CFLAGS) $(LDFLAGS) -o $@ \
	    $(filter-out %.h,$^) $(LIBRARIES)

docs: $(GENERATE)
	$(GENERATE) reference >docs/reference.md

docs-check: $(GENERATE)
	@$(GENERATE) reference | cmp -s - docs/reference.md || \
	    { echo "docs/reference.md is out of date: run 'make docs'"; exit 1; }

STILL = $(PROGRAM) render --device software --compact -q

gallery: gallery-stills
gallery-stills: $(PROGRAM)
	$(STILL) --frames 20 -o 'docs/images/{name}.png' $(patsubst %,scenes/%.yaml, \
	    heat_haze spheres spheres_shaded spheres_steps spheres_cloud clouds fog \
	    fog_walk heat_vent focus flare flare_heat)
	$(STILL) scenes/heat_haze.yaml --set strength=0.015 --fps 15 --width 400 -o docs/images/heat_haze.webp
