// Times the commands that move data, so that a capture can set them against the kernels.
#include "driver/layer/timer.h"

typedef struct Transfer {
    cl_event *wanted; // by the program, or NULL
    cl_event own;
    bool is_timed;
} Transfer;

// Returns where the driver is to put the command's event.
static cl_event *begin(Transfer *transfer, cl_event *wanted) {
    const Ledger *ledger = session_ledger();
    *transfer = (Transfer){wanted, .is_timed = ledger && ledger->timing == TIME_EVERYTHING};
    return wanted || !transfer->is_timed ? wanted : &transfer->own;
}

static cl_int end(const Transfer *transfer, cl_bool has_waited, cl_int error) {
    if (error == CL_SUCCESS && transfer->is_timed) {
        if (transfer->wanted)
            next()->clRetainEvent(*transfer->wanted);
        timer_watch(transfer->wanted ? *transfer->wanted : transfer->own,
                    &session_ledger()->transfers, 1, NULL);
    }
    if (has_waited)
        timer_collect();
    return error;
}

cl_int clEnqueueReadBuffer(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_read,
                           size_t offset, size_t size, void *ptr, cl_uint num_events_in_wait_list,
                           const cl_event *event_wait_list, cl_event *event) {
    Transfer transfer;
    const cl_int error = next()->clEnqueueReadBuffer(command_queue, buffer, blocking_read, offset,
                                                     size, ptr, num_events_in_wait_list,
                                                     event_wait_list, begin(&transfer, event));
    return end(&transfer, blocking_read, error);
}

cl_int clEnqueueWriteBuffer(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_write,
                            size_t offset, size_t size, const void *ptr,
                            cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                            cl_event *event) {
    Transfer transfer;
    const cl_int error = next()->clEnqueueWriteBuffer(command_queue, buffer, blocking_write, offset,
                                                      size, ptr, num_events_in_wait_list,
                                                      event_wait_list, begin(&transfer, event));
    return end(&transfer, blocking_write, error);
}

cl_int clEnqueueCopyBuffer(cl_command_queue command_queue, cl_mem src_buffer, cl_mem dst_buffer,
                           size_t src_offset, size_t dst_offset, size_t size,
                           cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                           cl_event *event) {
    Transfer transfer;
    const cl_int error = next()->clEnqueueCopyBuffer(
        command_queue, src_buffer, dst_buffer, src_offset, dst_offset, size,
        num_events_in_wait_list, event_wait_list, begin(&transfer, event));
    return end(&transfer, CL_FALSE, error);
}

cl_int clEnqueueFillBuffer(cl_command_queue command_queue, cl_mem buffer, const void *pattern,
                           size_t pattern_size, size_t offset, size_t size,
                           cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                           cl_event *event) {
    Transfer transfer;
    const cl_int error = next()->clEnqueueFillBuffer(command_queue, buffer, pattern, pattern_size,
                                                     offset, size, num_events_in_wait_list,
                                                     event_wait_list, begin(&transfer, event));
    return end(&transfer, CL_FALSE, error);
}

cl_int clEnqueueReadBufferRect(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_read,
                               const size_t *buffer_origin, const size_t *host_origin,
                               const size_t *region, size_t buffer_row_pitch,
                               size_t buffer_slice_pitch, size_t host_row_pitch,
                               size_t host_slice_pitch, void *ptr, cl_uint num_events_in_wait_list,
                               const cl_event *event_wait_list, cl_event *event) {
    Transfer transfer;
    const cl_int error = next()->clEnqueueReadBufferRect(
        command_queue, buffer, blocking_read, buffer_origin, host_origin, region, buffer_row_pitch,
        buffer_slice_pitch, host_row_pitch, host_slice_pitch, ptr, num_events_in_wait_list,
        event_wait_list, begin(&transfer, event));
    return end(&transfer, blocking_read, error);
}

cl_int clEnqueueWriteBufferRect(cl_command_queue command_queue, cl_mem buffer,
                                cl_bool blocking_write, const size_t *buffer_origin,
                                const size_t *host_origin, const size_t *region,
                                size_t buffer_row_pitch, size_t buffer_slice_pitch,
                                size_t host_row_pitch, size_t host_slice_pitch, const void *ptr,
                                cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                                cl_event *event) {
    Transfer transfer;
    const cl_int error = next()->clEnqueueWriteBufferRect(
        command_queue, buffer, blocking_write, buffer_origin, host_origin, region, buffer_row_pitch,
        buffer_slice_pitch, host_row_pitch, host_slice_pitch, ptr, num_events_in_wait_list,
        event_wait_list, begin(&transfer, event));
    return end(&transfer, blocking_write, error);
}

cl_int clEnqueueCopyBufferRect(cl_command_queue command_queue, cl_mem src_buffer, cl_mem dst_buffer,
                               const size_t *src_origin, const size_t *dst_origin,
                               const size_t *region, size_t src_row_pitch, size_t src_slice_pitch,
                               size_t dst_row_pitch, size_t dst_slice_pitch,
                               cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                               cl_event *event) {
    Transfer transfer;
    const cl_int error = next()->clEnqueueCopyBufferRect(
        command_queue, src_buffer, dst_buffer, src_origin, dst_origin, region, src_row_pitch,
        src_slice_pitch, dst_row_pitch, dst_slice_pitch, num_events_in_wait_list, event_wait_list,
        begin(&transfer, event));
    return end(&transfer, CL_FALSE, error);
}

cl_int clEnqueueReadImage(cl_command_queue command_queue, cl_mem image, cl_bool blocking_read,
                          const size_t *origin, const size_t *region, size_t row_pitch,
                          size_t slice_pitch, void *ptr, cl_uint num_events_in_wait_list,
                          const cl_event *event_wait_list, cl_event *event) {
    Transfer transfer;
    const cl_int error = next()->clEnqueueReadImage(
        command_queue, image, blocking_read, origin, region, row_pitch, slice_pitch, ptr,
        num_events_in_wait_list, event_wait_list, begin(&transfer, event));
    return end(&transfer, blocking_read, error);
}

cl_int clEnqueueWriteImage(cl_command_queue command_queue, cl_mem image, cl_bool blocking_write,
                           const size_t *origin, const size_t *region, size_t input_row_pitch,
                           size_t input_slice_pitch, const void *ptr,
                           cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                           cl_event *event) {
    Transfer transfer;
    const cl_int error = next()->clEnqueueWriteImage(
        command_queue, image, blocking_write, origin, region, input_row_pitch, input_slice_pitch,
        ptr, num_events_in_wait_list, event_wait_list, begin(&transfer, event));
    return end(&transfer, blocking_write, error);
}

cl_int clEnqueueCopyImage(cl_command_queue command_queue, cl_mem src_image, cl_mem dst_image,
                          const size_t *src_origin, const size_t *dst_origin, const size_t *region,
                          cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                          cl_event *event) {
    Transfer transfer;
    const cl_int error = next()->clEnqueueCopyImage(command_queue, src_image, dst_image, src_origin,
                                                    dst_origin, region, num_events_in_wait_list,
                                                    event_wait_list, begin(&transfer, event));
    return end(&transfer, CL_FALSE, error);
}

cl_int clEnqueueCopyImageToBuffer(cl_command_queue command_queue, cl_mem src_image,
                                  cl_mem dst_buffer, const size_t *src_origin, const size_t *region,
                                  size_t dst_offset, cl_uint num_events_in_wait_list,
                                  const cl_event *event_wait_list, cl_event *event) {
    Transfer transfer;
    const cl_int error = next()->clEnqueueCopyImageToBuffer(
        command_queue, src_image, dst_buffer, src_origin, region, dst_offset,
        num_events_in_wait_list, event_wait_list, begin(&transfer, event));
    return end(&transfer, CL_FALSE, error);
}

cl_int clEnqueueCopyBufferToImage(cl_command_queue command_queue, cl_mem src_buffer,
                                  cl_mem dst_image, size_t src_offset, const size_t *dst_origin,
                                  const size_t *region, cl_uint num_events_in_wait_list,
                                  const cl_event *event_wait_list, cl_event *event) {
    Transfer transfer;
    const cl_int error = next()->clEnqueueCopyBufferToImage(
        command_queue, src_buffer, dst_image, src_offset, dst_origin, region,
        num_events_in_wait_list, event_wait_list, begin(&transfer, event));
    return end(&transfer, CL_FALSE, error);
}

void *clEnqueueMapBuffer(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_map,
                         cl_map_flags map_flags, size_t offset, size_t size,
                         cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                         cl_event *event, cl_int *errcode_ret) {
    Transfer transfer;
    cl_int error = CL_SUCCESS;
    void *mapped = next()->clEnqueueMapBuffer(command_queue, buffer, blocking_map, map_flags,
                                              offset, size, num_events_in_wait_list,
                                              event_wait_list, begin(&transfer, event), &error);
    end(&transfer, blocking_map, error);
    if (errcode_ret)
        *errcode_ret = error;
    return mapped;
}

void *clEnqueueMapImage(cl_command_queue command_queue, cl_mem image, cl_bool blocking_map,
                        cl_map_flags map_flags, const size_t *origin, const size_t *region,
                        size_t *image_row_pitch, size_t *image_slice_pitch,
                        cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                        cl_event *event, cl_int *errcode_ret) {
    Transfer transfer;
    cl_int error = CL_SUCCESS;
    void *mapped =
        next()->clEnqueueMapImage(command_queue, image, blocking_map, map_flags, origin, region,
                                  image_row_pitch, image_slice_pitch, num_events_in_wait_list,
                                  event_wait_list, begin(&transfer, event), &error);
    end(&transfer, blocking_map, error);
    if (errcode_ret)
        *errcode_ret = error;
    return mapped;
}

cl_int clEnqueueUnmapMemObject(cl_command_queue command_queue, cl_mem memobj, void *mapped_ptr,
                               cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                               cl_event *event) {
    Transfer transfer;
    const cl_int error =
        next()->clEnqueueUnmapMemObject(command_queue, memobj, mapped_ptr, num_events_in_wait_list,
                                        event_wait_list, begin(&transfer, event));
    return end(&transfer, CL_FALSE, error);
}
