package plan

var networkEdits = edits{
	"networks.x.multus":    {onLAN, "other", Restart},
	"networks.x.binding":   {onLAN, "sriov", Restart},
	"networks.x.mac":       {"networks: {x: {multus: lan}}", "'02:00:00:00:00:01'", Restart},
	"networks.x.model":     {onLAN, "e1000e", Restart},
	"networks.x.order":     {"networks: {x: {multus: a}, z: {multus: b}}", "1", Restart},
	"networks.x.bootOrder": {onLAN, "2", Manual},
	"networks.x.address":   {onLAN, "10.0.0.6/24", NoEffect},
	"networks.x.gateway":   {onLAN, "10.0.0.1", NoEffect},
	"networks.x.dns":       {onLAN, "10.0.0.2", NoEffect},

	"ports.x.port":                    {withWeb, "81", Update},
	"ports.x.targetPort":              {withWeb, "8080", Update},
	"ports.x.protocol":                {"ports: {x: {port: 53}}", "UDP", Update},
	"ports.x.nodePort":                {withWeb + ", service: {type: NodePort}", "30080", Update},
	"ports.x.route.name":              {withWeb, "other", Delete},
	"ports.x.route.host":              {withWeb, "a.example.com", Update},
	"ports.x.route.path":              {withWeb, "/a", Update},
	"ports.x.route.tls":               {withWeb, "passthrough", Update},
	"ports.x.route.destinationCAFile": {"ports: {x: {port: 443, route: {tls: reencrypt}}}", "ca.pem", Update},
	"service.name":                    {withWeb, "other", Delete},
	"service.type":                    {withWeb, "NodePort", Update},
	"service.headless":                {withWeb, "true", Rejected},
	"service.selector":                {withWeb + ", labels: {a: b}", "{a: b}", Update},
	"service.annotations":             {withWeb, "{a: b}", Update},
}
