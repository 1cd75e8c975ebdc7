# Our goldens must run 95% of the lines of our shaders, and need no waiver.
# The code that the compiler and the dialects add is tested by their suites.

.PHONY: coverage
coverage: $(PROGRAM)
	@! grep -rn 'allow_undefined' scenes shaders
	$(PROGRAM) test --out $(BUILD)/results --coverage $(BUILD)/shaders.info
	@for file in $$(grep -rlE 'return|void main' --exclude-dir=compiler --exclude-dir=hosts --exclude-dir=shots shaders scenes); do \
	    grep -qx "SF:$$file" $(BUILD)/shaders.info || { echo "no scene uses $$file"; exit 1; }; done
	@awk -F: '/^LF:/ { all += $$2 } /^LH:/ { ran += $$2 } END { exit !(all && ran >= 0.95 * all) }' \
	    $(BUILD)/shaders.info || { echo "the goldens run under 95% of the lines"; exit 1; }
