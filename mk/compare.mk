# Pixel loops are plain C that the compiler vectorises. These flags let it, and
# change no result.
$(BUILD)/src/compare/%.o $(BUILD)/src/image/%.o: LANGUAGE += \
    -ftree-vectorize -fno-math-errno -fno-trapping-math
