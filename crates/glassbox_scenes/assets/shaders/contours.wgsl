// Tints the lit colour by height, in bands as on a map.
// Parameters: w is how many bands there are.

const LOW = vec3f(0.02, 0.08, 0.5);
const LEVEL = vec3f(0.02, 0.48, 0.37);
const HIGH = vec3f(0.95, 0.5, 0.04);

fn fragment(in: Fragment, inputs: Inputs) -> vec3f {
    let bands = 1.0 + 20.0 * inputs.parameters.w;
    let height = round(in.position.y * bands) / bands;
    let tint = mix(LEVEL, select(LOW, HIGH, height > 0.0), saturate(2.5 * abs(height)));
    return in.color * tint;
}
