// The price of a call option, through inexact built-ins and a helper.
float below(float d)
{
    float k = 1.0f / (1.0f + 0.2316419f * fabs(d));
    float tail = 0.39894228f * exp(-0.5f * d * d) * k * (0.31938153f + k * (-0.35656378f + k * 1.78147794f));
    return d > 0.0f ? 1.0f - tail : tail;
}

__kernel void option_price(__global const float *spot, __global const float *strike, __global float *call,
                           float rate, float spread)
{
    int i = get_global_id(0);
    float d = (log(spot[i] / strike[i]) + rate + 0.5f * spread * spread) / spread;
    call[i] = spot[i] * below(d) - strike[i] * exp(-rate) * below(d - spread);
}
