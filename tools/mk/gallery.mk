# The docs' pictures.

STILL = $(PROGRAM) render --device software --compact -q

.PHONY: gallery gallery-stills gallery-world gallery-report gallery-showreel gallery-manual
gallery: gallery-stills gallery-world gallery-report gallery-showreel gallery-manual

gallery-showreel: $(PROGRAM)
	$(STILL) examples/showreel/showreel.yaml --supersample 2 --quality 70 -o docs/images/showreel.webp

# The results of the examples on each page, or on those of PAGES="text video".
PAGES ?= $(basename $(notdir $(wildcard docs/*.md)))

gallery-manual: $(PROGRAM)
	@$(INSTALL_PACKAGES) ffmpeg optipng
	@$(PYTHON) -B tools/pictures/manual.py $(PROGRAM) $(PAGES:%=docs/%.md)

gallery-stills: $(PROGRAM)
	$(STILL) --frames 20 -o 'docs/images/{name}.png' $(patsubst %,scenes/%.yaml, \
	    heat_haze spheres spheres_shaded spheres_steps spheres_cloud clouds fog \
	    heat_vent focus flare flare_heat burst)
	$(STILL) scenes/grading.yaml --frames 0 -o docs/images/grading.png
	$(STILL) scenes/heat_haze.yaml --fps 15 --width 400 -o docs/images/heat_haze.webp

WORLD_STILLS := fog_walk:0 conveyor:56 dust:105 rail:90 rail_hills:120 mining_site:60

gallery-world: $(PROGRAM)
	for still in $(WORLD_STILLS); do \
	    $(STILL) scenes/$${still%:*}.yaml --frames $${still#*:} --supersample 2 \
	        -o 'docs/images/{name}.png' || exit; done

# The report of our own scenes, after a change to a shared include and to one scene.
REPORT_PROJECT := $(BUILD)/report-project

gallery-report: $(PROGRAM)
	@$(INSTALL_PACKAGES) chromium chromium-driver python3-websocket
	@rm -rf $(REPORT_PROJECT) && mkdir -p $(REPORT_PROJECT) docs/images
	@cp -r scenes reference_images $(REPORT_PROJECT)
	sed -i 's/strength: 0.005/strength: 0.02/' $(REPORT_PROJECT)/scenes/heat_haze.yaml
	sed -i 's/haze: 0.0026/haze: 0.0034/' $(REPORT_PROJECT)/scenes/_outdoors.yaml
	cd $(REPORT_PROJECT) && $(abspath $(PROGRAM)) test >log; [ $$? = 1 ]
	$(PYTHON) -B tools/report/screenshots.py $(REPORT_PROJECT)/goldframe-results/index.html docs/images
