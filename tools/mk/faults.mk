# Seeds undefined behaviour into public shaders, and counts what `test` finds.
# COLLECTIONS is as for `make dialects`. FAULTS_OPTIONS goes to
# tools/compiler/seed_faults.py; --help lists them.

.PHONY: faults
faults:
	@[ -d "$(COLLECTIONS)" ] || { echo "usage: make faults COLLECTIONS=FOLDER" >&2; exit 2; }
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) $(RUN_PACKAGES) python3-pil >&2
	@$(SUBMAKE) all >&2
	@$(PYTHON) -B tools/compiler/seed_faults.py "$(COLLECTIONS)" --program $(PROGRAM) \
	    --out $(BUILD)/faults $(FAULTS_OPTIONS)

# The pictures of docs/debugging.md, from its own blocks.
BALL := $(BUILD)/ball

.PHONY: gallery-debugging
gallery: gallery-debugging
gallery-debugging: $(PROGRAM)
	@mkdir -p $(BALL)
	for file in ball.yaml ball.frag; do \
	    sed -n "/file=scenes.$$file/,/^\`\`\`$$/p" docs/debugging.md | sed '1d;$$d' >$(BALL)/$$file || exit; done
	$(STILL) $(BALL)/ball.yaml --frames 0 -o docs/images/ball_broken.png
	sed -i 's/pow(facing,/pow(max(facing, 0.0),/' $(BALL)/ball.frag
	$(STILL) $(BALL)/ball.yaml --frames 0 -o docs/images/ball_fixed.png
