// The target that a device gets.
#include "driver/run/device/probe.h"
#include "tests/unit/support.h"

static DeviceInfo cpu_of(const char *platform, const char *version) {
    DeviceInfo info = {.type = CL_DEVICE_TYPE_CPU};
    snprintf(info.platform, sizeof info.platform, "%s", platform);
    snprintf(info.driver_version, sizeof info.driver_version, "%s", version);
    return info;
}

TEST(only_pocl_5_and_6_have_fragile_barriers) {
    static const char *const versions[][2] = {
        {"3.1+debian", "cpu"}, {"5.0+debian", "pocl5"}, {"6.0", "pocl5"}, {"7.1", "cpu"}};
    for (size_t i = 0; i < LENGTH_OF(versions); i++) {
        const DeviceInfo pocl = cpu_of("Portable Computing Language", versions[i][0]);
        const DeviceInfo other = cpu_of("Intel(R) OpenCL", versions[i][0]);
        ck_assert_str_eq(device_target(&pocl)->name, versions[i][1]);
        ck_assert_str_eq(device_target(&other)->name, "cpu");
    }
}

TEST(a_chosen_target_takes_on_the_drivers_fault) {
    const DeviceInfo info = cpu_of("Portable Computing Language", "5.0");
    Settings settings = {target_find("nvidia"), .assume_no_pocl = true};
    probe_fit(cx, &info, true, &settings);
    ck_assert_str_eq(settings.target->name, "nvidia");
    ck_assert(settings.target->has_fragile_barriers && !settings.assume_no_pocl);
}

TEST(another_driver_lifts_the_rules_for_pocl) {
    const DeviceInfo info = cpu_of("Intel(R) OpenCL", "5.0");
    Settings settings = {target_find("nvidia"), .assume_no_pocl = false};
    probe_fit(cx, &info, false, &settings);
    ck_assert_str_eq(settings.target->name, "cpu");
    ck_assert(settings.assume_no_pocl);
}

SUITE("devices", only_pocl_5_and_6_have_fragile_barriers,
      a_chosen_target_takes_on_the_drivers_fault, another_driver_lifts_the_rules_for_pocl)
