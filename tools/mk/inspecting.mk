# The picture of docs/inspecting.md, from the files on that page.

.PHONY: gallery-inspecting
gallery: gallery-inspecting

gallery-inspecting: $(PROGRAM)
	@mkdir -p $(BUILD)/inspecting
	@awk -F' file=' '/^```/ { to = $$2; next } to { print >"$(BUILD)/inspecting/" to }' docs/inspecting.md
	$(STILL) $(BUILD)/inspecting/shapes.yaml --pass all --columns 2 -o docs/images/passes.png
