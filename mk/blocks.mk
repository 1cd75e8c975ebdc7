# Assimp is opened at run time, in the major version whose headers were used.
ASSIMP_MAJOR := $(firstword $(subst ., ,$(shell pkg-config --modversion assimp 2>/dev/null)))
LANGUAGE += -DGF_ASSIMP_MAJOR='"$(ASSIMP_MAJOR)"'
TEST_PACKAGES += assimp-testmodels

bench-tools: $(BUILD)/time_world

$(BUILD)/time_world: bench/time_world.c $(ARCHIVE)
	@$(CC) $(LANGUAGE) $(WARNINGS) $(WERROR) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES)
