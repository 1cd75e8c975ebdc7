# What is made from the tables: the reference page, the manual page and
# the completions. Also the demo.

GENERATE := $(BUILD)/generate
DEMO_SCENES := heat_haze spheres_shaded clouds fog_walk

.PHONY: setup demo docs docs-check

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
