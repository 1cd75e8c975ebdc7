# The shared library. It takes what it needs from the program's own objects.

LIBRARY_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard src/library/*.c)) $(BUILD)/embedded_page.o
SHARED_OBJECTS := $(filter $(addprefix $(BUILD)/src/,base/% image/% compare/% harness/% \
    output/write_guard.o),$(OBJECTS))
WRAPPED := $(shell sed -n 's/^WRAP(\(.*\));$$/\1/p' src/library/scope.c)

$(SHARED_OBJECTS) $(LIBRARY_OBJECTS): tools/mk/library.mk
$(SHARED_OBJECTS) $(LIBRARY_OBJECTS): LANGUAGE += -fPIC -fno-semantic-interposition -ffunction-sections

$(BUILD)/embedded_page.c: FORCE
	@$(call generate,tools/embed.sh $(filter src/harness/%,$(EMBEDDED)))

# It stays loaded, since Jansson keeps pointers into it. Clang leaves a
# sanitizer's own symbols undefined.
$(LIBRARY): $(LIBRARY_OBJECTS) $(SHARED_OBJECTS) src/library/exports.map
	@echo "link $@"
	@rm -f $(BUILD)/shared.a && $(AR) qcsT $(BUILD)/shared.a $(SHARED_OBJECTS)
	@$(CC) $(CFLAGS) $(LDFLAGS) -shared -o $@ $(LIBRARY_OBJECTS) $(BUILD)/shared.a $(LIBRARIES) \
	    -Wl,-soname,$(SONAME),--version-script,src/library/exports.map,--gc-sections,-z,nodelete \
	    $(WRAPPED:%=-Wl,--wrap=%) $(if $(findstring -fsanitize,$(CFLAGS)),,-z defs)
	@ln -sf $(@F) $(BUILD)/$(SONAME)

# Its tests build programs against an installed copy, with the same flags.
STAGED := $(abspath $(BUILD))/staged
.PHONY: staged
staged: $(LIBRARY) $(PROGRAM)
	@$(MAKE) -s install-library PREFIX=$(STAGED) LIBDIR=$(STAGED)/lib DESTDIR=

test sanitize: TEST_PACKAGES += cmake g++ git
suite-library: staged
suite-library: export GOLDFRAME_CFLAGS := $(CFLAGS)
suite-library: export PKG_CONFIG_PATH := $(STAGED)/lib/pkgconfig:$(PKG_CONFIG_PATH)

$(BUILD)/tidy/tests/library/%.ok: TEST_LANGUAGE += -Isrc/library

bench-tools: $(BUILD)/time_library
$(BUILD)/time_library: tools/bench/time_library.c $(LIBRARY)
	@$(CC) $(LANGUAGE) $(WARNINGS) $(WERROR) $(CFLAGS) $(LDFLAGS) -o $@ $^ -Wl,-rpath,'$$ORIGIN'

-include $(LIBRARY_OBJECTS:.o=.d)
