/// A position as x and y.
pub type Point = [f32; 2];

pub fn distance(a: Point, b: Point) -> f32 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt()
}

/// A rectangle seen in perspective: its corners, clockwise from the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad(pub [Point; 4]);

impl Quad {
    pub fn rectangle([left, top]: Point, [right, bottom]: Point) -> Quad {
        Quad([[left, top], [right, top], [right, bottom], [left, bottom]])
    }

    /// Whether it turns clockwise at each corner, with y pointing down.
    pub fn is_convex(&self) -> bool {
        (0..4).all(|first| {
            let [a, b, c] = [0, 1, 2].map(|step| self.0[(first + step) % 4]);
            (b[0] - a[0]) * (c[1] - b[1]) > (b[1] - a[1]) * (c[0] - b[0])
        })
    }

    /// The mean lengths of its opposite sides: the width, then the height.
    pub fn extent(&self) -> [f32; 2] {
        let [a, b, c, d] = self.0;
        [(distance(a, b) + distance(d, c)) / 2.0, (distance(a, d) + distance(b, c)) / 2.0]
    }

    pub fn area(&self) -> f32 {
        self.extent().iter().product()
    }

    /// The same corners, starting this many further on.
    pub fn turned(mut self, quarters: usize) -> Quad {
        self.0.rotate_left(quarters);
        self
    }

    /// Where `part` of the upright rectangle `frame` lies, if this is a view of that rectangle.
    pub fn locate(&self, part: Quad, frame: Quad) -> Quad {
        let (project, [width, height]) = (self.projection(), frame.extent());
        Quad(part.0.map(|[x, y]| project([x / width, y / height])))
    }

    /// The homography that takes the unit square to this quadrilateral, which must be convex.
    pub fn projection(&self) -> impl Fn(Point) -> Point + use<> {
        let [a, b, c, d] = self.0;
        let skew = [0, 1].map(|axis| a[axis] - b[axis] + c[axis] - d[axis]);
        let right = [0, 1].map(|axis| b[axis] - c[axis]);
        let bottom = [0, 1].map(|axis| d[axis] - c[axis]);
        let cross = |p: Point, q: Point| p[0] * q[1] - p[1] * q[0];
        // How the distance from the camera grows along each side.
        let across = cross(skew, bottom) / cross(right, bottom);
        let down = cross(right, skew) / cross(right, bottom);
        move |[u, v]| {
            let depth = 1.0 + across * u + down * v;
            [0, 1].map(|axis| {
                let along_top = (1.0 + across) * b[axis] - a[axis];
                let along_left = (1.0 + down) * d[axis] - a[axis];
                (a[axis] + along_top * u + along_left * v) / depth
            })
        }
    }
}
